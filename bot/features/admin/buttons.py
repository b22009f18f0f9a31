"""The buttons on the admin's screens."""

from bot.platform.discord.custom_ids import Action

LIST_HIDDEN = Action("hidden", private_reply=True)
HIDDEN_PAGE = Action("hiddenpage", "page", "which button")
