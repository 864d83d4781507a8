"""Where a player's time went, from a record."""
