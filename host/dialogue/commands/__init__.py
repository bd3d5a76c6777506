"""The commands that may come at any time, in any game."""
