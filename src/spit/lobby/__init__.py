"""Where each player is, finding them an opponent, and what they are called and rated.

Its state is in the database, so that it outlasts a restart and is the same on every node. Like the
table, it has no clock, and is told the time.
"""
