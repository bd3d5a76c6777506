"""Removes the host's own sound from the microphone's."""
