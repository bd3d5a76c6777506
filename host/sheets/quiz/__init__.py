"""Quizzes, home-made or from other programs, as questions that belong to no game."""
