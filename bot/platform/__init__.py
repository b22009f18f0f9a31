"""What the game runs on: the databases, Discord and the helper process. It knows no game."""
