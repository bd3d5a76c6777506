"""Where the players are: a room with a speaker, a terminal, a pipe."""
