"""The buttons of the list of a week's division winners."""

from bot.platform.discord.custom_ids import Action

WINNERS = Action("winners", "week", private_reply=True)
WINNERS_PAGE = Action("winnerspage", "week", "page", "which button")
