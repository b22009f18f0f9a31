"""The Hint button, and the buttons of a review."""

from bot.platform.discord.custom_ids import Action

HINT = Action("hint", "game", "revision", guard_double_tap=True)
BACK = Action("back", "game", "revision", "moves to keep", guard_double_tap=True)
REVIEW = Action("review", "game", "revision", private_reply=True)
STEP = Action("step", "game", "revision", "review line", "step", "which button")
RETRY = Action("retry", "game", "revision", "review line", "step")
