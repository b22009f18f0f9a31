from bot.platform.discord.custom_ids import Action

DAILY = Action("daily", weighty=True, opens=True)
SHARE = Action("share", "game", weighty=True)
