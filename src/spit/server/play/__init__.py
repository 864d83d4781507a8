"""Getting players to a table: opening new ones, and pairing strangers."""
