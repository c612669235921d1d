"""Use cases: load, decide, append. Nothing here knows HTTP."""
