"""Errors, data files, spelling, time limits, backoff and the platform."""
