"""Channels and deliveries in Redis."""
