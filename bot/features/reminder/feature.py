from functools import partial

from bot.features.reminder import store, views
from bot.features.reminder.model import CONFIRMATIONS, REMINDERS
from bot.features.reminder.service import Reminders
from bot.game.service.members import Members
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    bot, reminders = parts.bot, parts.add(Reminders(parts.db, parts.clock, parts[Members]))
    bot.chores.add("see which reminders are due", 20, reminders.owe_due)
    for topic, send in ((CONFIRMATIONS, views.confirm), (REMINDERS, views.remind)):
        bot.courier.serve(topic, Route(partial(send, bot, reminders), reminders.set_back))


FEATURE = Feature(install, tables=(store.TABLE,))
