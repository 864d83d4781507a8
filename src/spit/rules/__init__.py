"""The rule book: pure functions over immutable positions, with no clock."""
