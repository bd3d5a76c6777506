"""From a file to a deck: rows of text first, and then each kind of sheet by its columns."""
