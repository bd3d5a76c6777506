"""Errors, data files, spelling, time limits and the platform."""
