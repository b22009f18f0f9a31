"""The buttons and the menu in a player's settings."""

from bot.game.model import Style
from bot.platform.discord.custom_ids import Action

# Posted custom ids hold indexes into this, so new styles go at the end.
STYLES = (Style.EMOJI, Style.TEXT, Style.SPOKEN, Style.PLAIN, Style.PICTURE)

OPEN_SETTINGS = Action("opensettings", private_reply=True)
SETTINGS = Action("settings")
STYLE = Action("style", "index in STYLES")
CHOOSE_LANGUAGE = Action("language")  # a menu
SET_AUTO_DRAW = Action("setauto", "on")
EXPORT = Action("export", private_reply=True)
ASK_DELETE = Action("askdelete")
DELETE = Action("delete", guard_double_tap=True)
