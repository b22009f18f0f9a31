from bot.platform.discord.custom_ids import Action

MOVE = Action("sharedmove", "game", "revision", "move", move=True)
