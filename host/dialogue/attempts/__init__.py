"""One attempt under the hourglass."""
