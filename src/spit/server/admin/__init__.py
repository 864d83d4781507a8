"""The host's page: who is let in, and what it shows."""
