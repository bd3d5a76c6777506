"""One module for each command of `tablehost`."""
