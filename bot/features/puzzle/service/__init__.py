"""Choosing, playing and rating puzzles."""
