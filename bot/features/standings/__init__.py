"""The leaderboard, the totals behind it, and the champions of a week or a month."""
