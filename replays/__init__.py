"""The log, offline: its format, its hash chain, and all that can be worked out from it."""
