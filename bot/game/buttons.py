"""The buttons of every board."""

from bot.platform.discord.custom_ids import Action

MOVE = Action("move", "game", "revision", "move", is_move=True)
# A card that does not play, or an empty slot. It is always disabled.
NO_MOVE = Action("nomove", "slot")
UNDO = Action("undo", "game", "revision", "moves to keep", guard_double_tap=True)
ASK_GIVE_UP = Action("ask", "game", "revision")
GIVE_UP = Action("quit", "game", "revision", guard_double_tap=True)
KEEP_PLAYING = Action("keep", "game", "revision")
RESUME = Action("resume", "game", private_reply=True)
HELP = Action("help")
SAME_DEAL = Action("same", "game", private_reply=True)
