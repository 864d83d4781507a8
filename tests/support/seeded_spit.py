"""The `spit` command with the same pack in every game.

About one real deal in 250 leaves both players stuck at the first spit, and no race begins.
"""

from functools import partial
from random import Random

from spit.cli import main
from spit.server import app
from spit.server.world import World

if __name__ == "__main__":
    app.World = partial(World, chance=lambda: Random(1))
    main()
