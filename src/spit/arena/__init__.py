"""People's own bots: running one, matching it against others, and seating it at a table."""
