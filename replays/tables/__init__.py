"""Games as rows of tidy tables."""
