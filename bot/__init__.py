"""Escalator solitaire for Discord. `bot.engine` and `bot.errors` are an API; the rest is not."""
