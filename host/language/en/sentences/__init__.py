"""English sentences: their clauses, their negation, and which of the things in them is chosen."""
