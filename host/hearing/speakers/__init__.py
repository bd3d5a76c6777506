"""Who is speaking: voice prints, and how a stretch of speech is matched with them."""
