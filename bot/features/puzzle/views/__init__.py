"""How puzzles look."""
