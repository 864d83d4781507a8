"""What the host keeps, in SQLite or PostgreSQL."""
