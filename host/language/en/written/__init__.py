"""Finds what is written in signs or shortened, and gives the words for it."""
