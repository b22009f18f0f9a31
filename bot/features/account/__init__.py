"""A player's settings, and their right to see and delete what is stored."""
