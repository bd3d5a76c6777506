"""Tablehost: an offline voice host for family party games."""
