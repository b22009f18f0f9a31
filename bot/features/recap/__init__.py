"""The daily post: yesterday's recap, and under it today's players as they finish."""
