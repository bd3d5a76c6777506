"""Language that is code, with a package for each language."""
