"""Installs reminders."""

from functools import partial

from bot.features.daily.model import RANKED
from bot.features.reminder import store
from bot.features.reminder.delivery import send_confirmation, send_reminder, send_stop_notice
from bot.features.reminder.model import CONFIRMATIONS, REMINDERS, REMINDING, STOP_NOTICES
from bot.features.reminder.service import Reminders
from bot.features.reminder.views import reminder_button
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    bot = services.bot
    reminders = services.build(Reminders)

    async def offer(player: Player, board: Board) -> Extras | None:
        if await reminders.should_offer(player.id, board.game):
            return Extras(buttons={ButtonSlot.OFFER: reminder_button()})
        return None

    services.get(BoardExtras).at_end([RANKED], offer)
    bot.dispatcher.add_job(REMINDING, reminders.send_if_due)
    for topic, send in ((CONFIRMATIONS, send_confirmation), (REMINDERS, send_reminder)):
        bot.outbox_sender.register(topic, partial(send, reminders), reminders.on_failure)
    bot.outbox_sender.register(STOP_NOTICES, partial(send_stop_notice, reminders))


FEATURE = Feature(install=install, tables=(store.TABLE,))
