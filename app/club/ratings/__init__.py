"""Ratings and statistics, as projections of the logs. docs/statistics.md defines every figure."""
