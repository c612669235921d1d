"""Whether a log is sound, and whom it still asks you to trust."""
