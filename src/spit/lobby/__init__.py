"""Finding an opponent, and what players are called and rated."""
