"""Measurements and long runs. Each module prints its own figures."""
