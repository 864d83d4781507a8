"""Spit, the two-player card race with no turns.

The commands, the record format, the protocol and `spit.api` are public. The other modules are not.
"""

__version__ = "0.1.0"
