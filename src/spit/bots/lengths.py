"""How long a game lasts between equals, as `python -m benchmarks.lengths` measures it."""

MINUTES = {
    "whole": {1: 15.0, 5: 8.8, 10: 6.3, 15: 4.1, 20: 2.8},
    "short": {1: 4.1, 5: 2.8, 10: 1.7, 15: 1.1, 20: 0.7},
    "speed": {1: 1.7, 5: 1.2, 10: 0.7, 15: 0.5, 20: 0.3},
}
"""The median for each length of game, at some of the levels."""
