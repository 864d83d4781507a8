"""Running tournaments: their sockets, their clock, and what their people ask for."""
