"""Redis: the only place that knows a key's name."""
