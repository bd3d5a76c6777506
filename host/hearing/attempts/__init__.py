"""Listening while the sand runs."""
