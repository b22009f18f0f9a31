"""The New game button."""

from bot.platform.discord.custom_ids import Action

NEW_GAME = Action("new", "game", guard_double_tap=True)  # from a public board, it posts
