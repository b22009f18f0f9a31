"""The buttons on a race's post and on a racer's end screen."""

from bot.platform.discord.custom_ids import Action

START = Action("newrace", guard_double_tap=True)
JOIN = Action("join", "race", guard_double_tap=True)
END = Action("endrace", "race", guard_double_tap=True)
# These two answer the question that End race asks an admin.
END_WITH_RESULTS = Action("racedone", "race", guard_double_tap=True)
VOID = Action("racevoid", "race", guard_double_tap=True)
KEEP_RACING = Action("keepracing")
REFRESH = Action("race", "race")
RESULT = Action("raceresult", "race", private_reply=True)
REVIEW = Action("racereview", "race", private_reply=True)
REMATCH = Action("rematch", "race", guard_double_tap=True)
STANDINGS = Action("field", "game", private_reply=True)
TABLE = Action("racetable", "race", private_reply=True)
TABLE_PAGE = Action("racepage", "race", "page", "which button")
