"""One question at a time, commands and the hourglass, with typed inputs and events."""
