"""A finished practice game, thrown open to the channel."""
