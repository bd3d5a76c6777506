"""Taking the wagers and the answers, by voice, by keys and from pads."""
