"""The rooms of `serve`: the link, the table and the screen of each."""
