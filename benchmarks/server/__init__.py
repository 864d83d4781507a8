"""What a table costs the server. The method and the figures: docs/measurements.md."""
