"""The move buttons of a shared board."""

from bot.platform.discord.custom_ids import Action

MOVE = Action("sharedmove", "game", "revision", "move", is_move=True)
