from bot.platform.discord.custom_ids import Action

CHALLENGE = Action("dare", "game", "revision")
ACCEPT = Action("accept", "challenge")
SCORES = Action("scores", "challenge")
