"""Real tables on a virtual clock and a simulated network."""
