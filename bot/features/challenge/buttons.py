from bot.platform.discord.custom_ids import Action

ASK_CHALLENGE = Action("askdare", "game", "revision")
CHALLENGE = Action("dare", "game", "revision", weighty=True)
ACCEPT = Action("accept", "challenge", opens=True)
SCORES = Action("scores", "challenge")
