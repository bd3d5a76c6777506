"""Saves, settings, players, decks and models on disk."""
