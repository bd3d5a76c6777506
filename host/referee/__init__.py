"""What an attempt amounts to."""
