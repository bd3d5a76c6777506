"""What all rules share: the log of moves, chance, seats and the race."""
