"""The reminder's settings, and the buttons on its DM."""

from bot.platform.discord.custom_ids import Action

REMINDER = Action("reminder", private_reply=True)
CHOOSE_HOUR = Action("remindat")  # a menu
STOP = Action("remindoff")
PLAY = Action("reminded", "server, or 0", guard_double_tap=True, private_reply=True)
