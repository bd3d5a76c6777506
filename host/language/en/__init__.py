"""All the English that is code."""
