"""What is remembered of players, by name."""
