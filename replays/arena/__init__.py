"""Games between bots, with no server."""
