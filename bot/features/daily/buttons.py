from bot.platform.discord.custom_ids import Action

DAILY = Action("daily", weighty=True, opens=True)
SHARE = Action("share", "game", weighty=True)
ARCHIVE = Action("archive", "day", opens=True)
BEST_LINE = Action("line", "day", weighty=True, opens=True)
