"""Ten Seconds, the challenge race."""
