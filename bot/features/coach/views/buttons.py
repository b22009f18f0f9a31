"""The Hint button, and the buttons of a review."""

from bot.platform.discord.custom_ids import Action

HINT = Action("hint", "game", "revision", guard_double_tap=True)
BACK = Action("back", "game", "revision", "moves to keep", guard_double_tap=True)
REVIEW = Action("review", "game", "revision", private_reply=True)
# It holds a step for each line, so that going back to a line returns to where the player was.
SHOW = Action(
    "show",
    "game",
    "revision",
    "review line",
    "own step",
    "best step",
    "rescue step",
    "which button",
)
RETRY = Action("retry", "game", "revision", "review line", "step")
