"""Positions that several tests start from. In each, the computer has no move to begin with."""

RACE = """
    seat 0: (3S) 7H | 8H | (2C) KH | (4C) KD | (5C) AS; deck 8S 8D
    seat 1: (2D) JC | QC | KC | AC | 3C; deck 9S 9D
    piles: 6H | … 6D"""
"""The 7 fits both piles, and the kings merge."""

GAP = """
    seat 0: (3S) 7H | - | (2C) KH | (4C) QD | (5C) AS; deck 8S 8D
    seat 1: JC | QC | KC | AC | 2D; deck 9S 9D
    piles: 6H | … 9H"""

CONTESTED = """
    seat 0: (3S) 7H | (2H) 7D | KH | QD | AS; deck 8S 8D
    seat 1: 5C | JD | KC | AC | 2D; deck 9S 9D
    piles: 6H | … 9H"""
"""Here the computer does have a move: its 5 races the player's 7s."""

A_RUN = """
    seat 0: 7H | 8H | 9H | TH | (2C) JH; deck 8S 8D
    seat 1: KC | KD | - | - | -; deck 9S 9D
    piles: 6H | … 4D"""

LAST_CARD = """
    seat 0: 7H | - | - | - | -; deck 8S 8D 2C 3C 4C 5C
    seat 1: (2D) 9C | (3D) TC | JC | QC | KC; deck 9S 9D
    piles: AH 2H 3H 4H 5H 9H TH JH QH KH 6H | … 5S"""

A_THICK_PILE = LAST_CARD.replace("KH 6H", "KH AS 2S 3S 4S 6S 7S TS JS QS KS 6H")
"""Taking the left pile leaves the player four cards behind."""

WINNING_CARD = """
    seat 0: 7H | - | - | - | -; deck -
    seat 1: (2D) 9C | (3D) TC | JC | QC | KC; deck 9S 9D
    piles: - | … 6S
    round 9"""

SPEED = """
    seat 0: 7H | 8H | KH | KD | AS; deck 8S 8D; draw 2S 3S
    seat 1: JC | QC | KC | AC | 3C; deck 9S 9D; draw 2D 4D
    piles: 6H | … 6D"""
"""For the rules of Speed."""

A_CARD_EACH = """
    seat 0: 7H | 8H | - | - | -; deck -
    seat 1: 7C | (3D) TC | JC | QC | KC; deck 9S 9D
    piles: - | … 6S
    round 9"""
"""Seat 1 can play its 7, and then seat 0 wins with its 8 and its 7."""

TEN_TO_WIN = """
    seat 0: (6H) 7H | (8D) 7D | (8S) 7S | (8C) 7C | (8H) 9H; deck -
    seat 1: (2D) 2C | (3D) 3C | JC | QC | KC; deck 9S 9D
    piles: - | … 6S
    round 9"""
TEN_TO_WIN_ORDER = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4)
"""The stacks to tap, for one run of ten that the computer can never join."""

FAST_RACE = """
    seat 0: (QH 7H) 2H | (KH 8H) 3H | (AH 9H) 4H | (2D TH) 5H | (4S 3D JH) 6H; deck 8S 8D
    seat 1: (4D) 8C | 9C | TC | JC | QC; deck JS JD
    piles: AS | … 5S"""
"""The player has a run of fifteen, from left to right three times."""

LONG_WAIT = """
    seat 0: 8H | QC | QD | QS | QH; deck 2C 2D
    seat 1: (7S 6S) 5S | KC | KD | KH | KS; deck 9C 9D
    piles: 3C | … 4D"""
"""The computer plays 5, 6 and 7, and only then does the player's 8 fit."""
