"""What is kept for each player."""
