"""The table screen and the pads."""
