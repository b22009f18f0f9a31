from bot.platform.discord.custom_ids import Action

ASK_CHALLENGE = Action("askdare", "game", "revision")
POST = Action("post", "game", "revision", weighty=True)
# On boards that release 1.0 posted. It promised a challenge that names its deal.
POST_NUMBERED = Action("dare", "game", "revision", weighty=True)
ACCEPT = Action("accept", "challenge", opens=True)
SCORES = Action("scores", "challenge")
