"""The games in memory: their tables, timers and sockets, and storing them as they go."""
