"""The buttons of every board."""

from bot.platform.discord.custom_ids import Action

MOVE = Action("move", "game", "revision", "move")
UNDO = Action("undo", "game", "revision", "moves to keep")
ASK_GIVE_UP = Action("ask", "game", "revision")
GIVE_UP = Action("quit", "game", "revision")
KEEP_PLAYING = Action("keep", "game", "revision")
SAME_DEAL = Action("same", "game")
