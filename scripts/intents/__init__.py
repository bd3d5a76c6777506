"""Train the intent classifier."""
