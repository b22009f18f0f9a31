"""The SQL for games, players and servers."""
