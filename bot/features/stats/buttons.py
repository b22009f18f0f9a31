"""The button that opens one's own stats."""

from bot.platform.discord.custom_ids import Action

STATS = Action("stats", private_reply=True)
