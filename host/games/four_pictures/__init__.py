"""Four Pictures, the wager quiz."""
