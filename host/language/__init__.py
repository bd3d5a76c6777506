"""Words to meanings, and lines to words."""
