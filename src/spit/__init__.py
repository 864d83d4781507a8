"""Spit, the two-player card race with no turns.

The commands, the record format and the protocol are public. These modules are not.
"""

__version__ = "0.1.0"
