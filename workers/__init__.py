"""The outbox relay and the RQ jobs."""
