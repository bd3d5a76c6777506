"""Written English as people say it, for the voice and for the referee."""
