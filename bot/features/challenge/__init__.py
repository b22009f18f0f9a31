"""A finished practice game, posted so that everyone in the channel can try its deal."""
