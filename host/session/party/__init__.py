"""Who will play, as the lobby finds out."""
