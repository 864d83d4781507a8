"""One live game. It is told what arrived and what time it is, and does no I/O."""
