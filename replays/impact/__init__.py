"""What another version of the rules would do to a game that was played."""
