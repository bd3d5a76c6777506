"""Who is playing, what they are called, and what they need."""
