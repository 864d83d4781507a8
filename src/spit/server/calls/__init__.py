"""Calling players to their tables from any page of the site."""
