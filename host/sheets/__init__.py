"""A spreadsheet or text file to rows, and rows to a deck."""
