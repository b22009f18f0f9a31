from bot.platform.discord.custom_ids import Action

NEW_GAME = Action("new", "game", weighty=True)  # from a public board, it posts
