"""The buttons and menus of the list. None names a player, so each lists the presser's games."""

from bot.platform.discord.custom_ids import Action

GAMES = Action("games", private_reply=True)
CHOOSE_FILTER = Action("gamefilter")  # a menu
CHOOSE_GAME = Action("pickgame")  # a menu
OLDER = Action("older", "filter", "game")
NEWER = Action("newer", "filter", "game")

RECORD = Action("record", "game", "which button", private_reply=True)  # its review, from the stats
