"""What every part of the service stands on: Redis, the outbox, limits, the clock and processes."""
