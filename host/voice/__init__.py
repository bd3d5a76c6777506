"""Lines to samples."""
