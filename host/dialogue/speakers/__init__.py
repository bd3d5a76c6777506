"""The players' voices: what the table knows of them, and how play adds to that."""
