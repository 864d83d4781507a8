"""What every request needs: who is asking, in which language, and how pages are made."""
