"""The buttons on the admin's screens."""

from bot.platform.discord.custom_ids import Action

LIST_HIDDEN = Action("hidden", private_reply=True)
HIDDEN_PAGE = Action("hiddenpage", "page", "which button")


SETTINGS = Action("admin")
CHOOSE_SETTING = Action("setting")  # a menu
PICK = Action("pick", "setting")  # a menu
TURN_OFF = Action("turnoff", "setting", guard_double_tap=True)
ASK_ZONE = Action("askzone")
SET_ZONE = Action("zone")  # a form
SET_UP = Action("setup", private_reply=True)
POST_HERE = Action("posthere", guard_double_tap=True)
# These answer the question of the zone, and so make the first post.
POST_IN_ZONE = Action("postinzone", "zone", guard_double_tap=True)
ASK_FIRST_ZONE = Action("askfirstzone")
POST_IN_TYPED_ZONE = Action("firstzone")  # a form
SKIP_ZONE = Action("skipzone", guard_double_tap=True)
