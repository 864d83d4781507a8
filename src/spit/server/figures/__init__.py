"""Turning stored games into the numbers that the replay and the charts draw."""
