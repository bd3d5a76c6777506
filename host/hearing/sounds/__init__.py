"""Detectors for what has no words: claps, notes and rhythm."""
