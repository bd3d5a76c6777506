"""The rules of Four Pictures: pure functions of a state and a move."""
