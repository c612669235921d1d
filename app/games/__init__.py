"""The core: commands, the repository of games, projections and replay queries."""
