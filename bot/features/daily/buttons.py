from bot.platform.discord.custom_ids import Action

DAILY = Action("daily")
SHARE = Action("share", "game")
