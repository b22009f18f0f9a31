"""Keeping totals, and reading leaderboards and champions from them."""
