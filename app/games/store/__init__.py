"""Each game's log, and what is kept with it."""
