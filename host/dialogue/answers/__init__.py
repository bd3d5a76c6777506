"""Speech, typed lines, keys and taps, turned into intents."""
