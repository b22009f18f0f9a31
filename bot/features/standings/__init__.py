"""The leaderboard, and a player's own statistics."""
