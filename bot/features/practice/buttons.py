"""The buttons that deal a practice game."""

from bot.platform.discord.custom_ids import Action

NEW_GAME = Action("new", "game", guard_double_tap=True)  # from a public board, it posts


PLAY = Action("play", private_reply=True)
EASY_GAME = Action("easy", private_reply=True)
