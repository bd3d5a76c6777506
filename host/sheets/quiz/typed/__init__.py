"""Quizzes that are typed as lines of text, with no columns."""
