"""Set-up, checks and the benchmark: all that is not installed."""
