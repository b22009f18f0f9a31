from bot.platform.discord.custom_ids import Action

JOIN = Action("join", "race", weighty=True)
END = Action("endrace", "race", weighty=True)
REFRESH = Action("race", "race")
REVIEW = Action("racereview", "race", opens=True)
REMATCH = Action("rematch", "race", weighty=True)
FIELD = Action("field", "game", opens=True)
