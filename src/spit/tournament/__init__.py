"""Tournaments: who plays whom, and who stands where. Nothing here does I/O or reads a clock."""
