"""The English words and patterns by which a spreadsheet is read."""
