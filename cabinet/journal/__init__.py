"""The durable record of everything: SQLite, append-only, checked as it is read."""
