"""Samples, the host's sounds and the playlist."""
