"""A player's list of their own finished games."""
