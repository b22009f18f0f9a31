"""The databases, the Discord client and the worker process. Nothing here knows the game."""
