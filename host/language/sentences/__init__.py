"""Understand sentences that the grammar does not cover: by rules, and by a sentence model."""
