"""What the computer plays and how long it takes, from a view alone."""
