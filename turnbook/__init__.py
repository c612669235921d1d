"""The names that the manual teaches: `game`, `replay`, `testing`, `client` and `bots`."""
