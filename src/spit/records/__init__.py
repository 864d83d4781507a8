"""A whole game as one JSON file: read, write, replay. See docs/programmers/records.md."""
