"""How many files the process may have open. Each connection is one."""

import sys
from contextlib import suppress

WANTED = 10_240
"""The most that every macOS grants. It refuses "unlimited", though that is its hard limit."""
FOR_OTHER_USES = 85
"""The database, the workers' pipes, uploaded files and the like."""


def make_room_for_connections() -> int:
    """Raises the soft limit, and gives the number of connections that fit under it."""
    allowed = WANTED
    if sys.platform != "win32":
        import resource

        allowed, hard = (
            sys.maxsize if each == resource.RLIM_INFINITY else each
            for each in resource.getrlimit(resource.RLIMIT_NOFILE)
        )
        if allowed < (wanted := min(WANTED, hard)):
            with suppress(ValueError, OSError):
                ceiling = resource.RLIM_INFINITY if hard == sys.maxsize else hard
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                allowed = wanted
    return max(allowed - FOR_OTHER_USES, allowed // 2)
