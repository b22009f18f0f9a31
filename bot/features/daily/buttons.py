"""The buttons that lead to a daily, and those on its boards."""

from bot.platform.discord.custom_ids import Action

DAILY = Action("daily", guard_double_tap=True, private_reply=True)
SHARE = Action("share", "game", guard_double_tap=True)
ARCHIVE = Action("archive", "day", private_reply=True)
CHOOSE_DAY = Action("pickday")  # a menu
BEST_LINE = Action("line", "day", guard_double_tap=True, private_reply=True)
