"""The club beside the core, with one folder a topic."""
