"""Players: their tokens, their data and what they say."""
