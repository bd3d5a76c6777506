"""The rules of Ten Seconds: pure functions of a state and a move."""
