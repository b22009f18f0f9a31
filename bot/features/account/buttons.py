from bot.game.model import Style
from bot.platform.discord.custom_ids import Action

# The order is in posted custom ids.
STYLES = (Style.EMOJI, Style.TEXT, Style.SPOKEN, Style.PLAIN)

SETTINGS = Action("settings")
STYLE = Action("style", "index in STYLES")
CHOOSE_LANGUAGE = Action("language")  # a menu
SET_AUTO_DRAW = Action("setauto", "on")
EXPORT = Action("export", opens=True)
ASK_DELETE = Action("askdelete")
DELETE = Action("delete", weighty=True)
