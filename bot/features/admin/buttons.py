from bot.platform.discord.custom_ids import Action

LIST_HIDDEN = Action("hidden", opens=True)
HIDDEN_PAGE = Action("hiddenpage", "page", "which button")
