"""Leagues: their schedule, their tables and their standings."""
