"""Each game in a folder of its own, and the registry that lists them."""
