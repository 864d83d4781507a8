"""HTTP routes, sockets, limits and the real clock."""
