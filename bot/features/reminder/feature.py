"""Installs reminders."""

from functools import partial

from bot.features.daily.model import RANKED
from bot.features.reminder import store
from bot.features.reminder.delivery import send_confirmation, send_reminder, send_stop_notice
from bot.features.reminder.model import CONFIRMATIONS, REMINDERS, STOP_NOTICES
from bot.features.reminder.service import Reminders
from bot.features.reminder.views import offer_button
from bot.game.service.members import Members
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    bot = services.bot
    reminders = services.add(
        Reminders(services.db, services.clock, services.get(Members), services.journal)
    )
    offer = partial(offer_button, reminders.should_offer)
    services.get(BoardScreens).add_button(ButtonSlot.OFFER, [RANKED], offer)
    bot.scheduler.add("see which reminders are due", 20, reminders.enqueue_due)
    for topic, send in ((CONFIRMATIONS, send_confirmation), (REMINDERS, send_reminder)):
        bot.outbox_sender.register(topic, partial(send, reminders), reminders.on_failure)
    bot.outbox_sender.register(STOP_NOTICES, partial(send_stop_notice, reminders))


FEATURE = Feature(install=install, tables=(store.TABLE,))
