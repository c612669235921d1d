"""The work that is owed to games, and when the service was away."""
