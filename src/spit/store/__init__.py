"""What the host keeps in the data folder."""
