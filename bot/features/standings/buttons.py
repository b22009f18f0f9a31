from bot.platform.discord.custom_ids import Action

STANDINGS = Action("standings", opens=True)
CHOOSE_TAB = Action("period")  # a menu
PAGE = Action("page", "tab", "page")
