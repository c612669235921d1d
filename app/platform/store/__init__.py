"""Redis: connections, the names of keys, the outbox and backups."""
