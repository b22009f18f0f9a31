"""When a server removes the bot: stop posting there, and in time forget the server."""
