from bot.platform.discord.custom_ids import Action

REMINDER = Action("reminder", opens=True)
CHOOSE_HOUR = Action("remindat")  # a menu
STOP = Action("remindoff")
PLAY = Action("reminded", "server, or 0", weighty=True, opens=True)
