"""The buttons that post a challenge, and those on its post."""

from bot.platform.discord.custom_ids import Action

ASK_CHALLENGE = Action("askdare", "game", "revision")
POST = Action("post", "game", "revision", guard_double_tap=True)
CANCEL_POST = Action("dontpost", "game")
# Only boards from version 1.0 have this one. Its challenge shows the deal's number.
POST_NUMBERED = Action("dare", "game", "revision", guard_double_tap=True)
ACCEPT = Action("accept", "challenge", private_reply=True)
SCORES = Action("scores", "challenge")
