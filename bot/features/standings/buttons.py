"""The leaderboard's buttons and its menu."""

from bot.platform.discord.custom_ids import Action

STANDINGS = Action("standings", private_reply=True)
STANDINGS_OF_DAY = Action("daystandings", "day", private_reply=True)
CHOOSE_TAB = Action("period")  # a menu
OWN_PAGE = Action("myplace", "tab")
PAGE = Action("page", "tab", "page")
