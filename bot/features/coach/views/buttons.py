"""The Hint and Second chance buttons, and those of a review."""

from bot.platform.discord.custom_ids import Action

HINT = Action("hint", "game", "revision", guard_double_tap=True)
BACK = Action("back", "game", "revision", "moves to keep", guard_double_tap=True)
REVIEW = Action("review", "game", "revision", private_reply=True)
# It holds a step for each line, so that going back to a line returns to where the player was.
SHOW = Action("view", "game", "revision", "review line", "own step", "best step", "which button")
PLAY_FROM = Action("playfrom", "game", "revision", "review line", "step")
SECOND_CHANCE = Action("chance", "game", private_reply=True)
# These two give up a lost game's count of rescues: for its review, and for another board of it.
ANSWER = Action("reveal", "game", guard_double_tap=True)
ANSWER_WITH_BOARD = Action("dealagain", "game", "face down", "wrap", guard_double_tap=True)
