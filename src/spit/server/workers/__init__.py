"""Giving heavy work to other processes, so that it slows no table and no other player."""
