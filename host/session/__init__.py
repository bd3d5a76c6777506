"""The lobby, running any game, saving it, and standing by."""
