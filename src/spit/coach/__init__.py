"""Where a player's time went, from a record. docs/players/coach.md lists the kinds of fault.

Costs are in the player's own time. A delay costs what it took beyond their usual time for such an
action, and a card lost costs their median time for one action.

A fault is a finding only when chance cannot explain it. Where a game offers many chances, the slips
are counted, and must be less likely than `_BY_CHANCE` for a player with no habit. Where it offers
few, the game must be `_ODDS_NEEDED` times likelier with the habit than without. One slip is never a
habit, since naming it would invent weaknesses. The thresholds were tuned with benchmarks/coach.py.
"""
