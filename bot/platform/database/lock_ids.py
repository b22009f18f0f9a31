"""The ids of PostgreSQL's advisory locks.

A transaction about a player, a server or a race locks that one's own id. The rest are negative.
"""

MIGRATION = -1
DEAL_POOL = -2
_PUZZLES = -1000

# These are the first of two numbers, and so are apart from all of the above.
SHARDS = 0x455343
NAMED = 0x455344


def puzzle(number: int) -> int:
    return _PUZZLES - number
