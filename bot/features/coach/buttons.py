from bot.platform.discord.custom_ids import Action

HINT = Action("hint", "game", "revision")
BACK = Action("back", "game", "revision", "moves to keep")
REVIEW = Action("review", "game", "revision")
STEP = Action("step", "game", "revision", "on the best line", "step", "which button")
RETRY = Action("retry", "game", "revision", "on the best line", "step")
