"""A segment of speech to ranked hypotheses."""
