"""Rated puzzles, and a player's own mistakes served as puzzles."""
