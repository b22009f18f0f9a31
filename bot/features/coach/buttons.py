from bot.platform.discord.custom_ids import Action

HINT = Action("hint", "game", "revision", weighty=True)
BACK = Action("back", "game", "revision", "moves to keep", weighty=True)
REVIEW = Action("review", "game", "revision", opens=True)
STEP = Action("step", "game", "revision", "track", "step", "which button")
RETRY = Action("retry", "game", "revision", "track", "step")
