"""A player's stats: their games, streak, latest dailies, races and puzzles."""
