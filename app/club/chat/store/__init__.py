"""Chat and notes in Redis."""
