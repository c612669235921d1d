"""The use cases that read games, from their logs or from the listings."""
