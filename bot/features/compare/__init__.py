"""Comparing a game with another player's try at the same deal."""
