"""The button that opens one's own stats, and the controls on anyone's."""

from bot.platform.discord.custom_ids import Action

STATS = Action("stats", private_reply=True)

CHOOSE_PAGE = Action("statspage", "player")  # a menu
SPAN = Action("statsspan", "player", "page", "days")
