from bot.platform.discord.custom_ids import Action

DAILY = Action("daily", weighty=True)
SHARE = Action("share", "game", weighty=True)
