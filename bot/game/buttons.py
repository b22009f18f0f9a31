"""The buttons of every board."""

from bot.platform.discord.custom_ids import Action

MOVE = Action("move", "game", "revision", "move", move=True)
UNDO = Action("undo", "game", "revision", "moves to keep", weighty=True)
ASK_GIVE_UP = Action("ask", "game", "revision")
GIVE_UP = Action("quit", "game", "revision", weighty=True)
KEEP_PLAYING = Action("keep", "game", "revision")
AUTO_DRAW = Action("auto", "game")
RESUME = Action("resume", "game", opens=True)
HELP = Action("help")
CANCEL = Action("cancel")  # on a question that is a message of its own
SAME_DEAL = Action("same", "game", opens=True)
