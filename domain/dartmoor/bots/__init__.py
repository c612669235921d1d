"""How the bots judge and search a game of Dartmoor."""
