"""The accounts' HTTP routes."""
