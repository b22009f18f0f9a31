"""Sending a reminder's DMs."""

from datetime import timedelta

import discord

from bot.features.reminder import store
from bot.features.reminder.model import ReminderStatus
from bot.features.reminder.service import Reminders
from bot.features.reminder.views import confirmation, reminder_message, stop_notice
from bot.platform.discord.delivery import Delivery, OutOfDate
from bot.platform.discord.error_codes import MISSING_ACCESS
from bot.platform.discord.messages import Message
from bot.text.language import language_for, set_language


async def _send_dm(delivery: Delivery, status: ReminderStatus, message: Message) -> None:
    """Send it to the stored DM channel, unless that has gone or is another application's."""
    delivery.expire_after(timedelta(days=1))
    player = delivery.item.subject
    if status.reminder and status.reminder.channel:
        try:
            await delivery.post(status.reminder.channel, message)
            return
        except discord.HTTPException as error:
            if error.status != 404 and error.code != MISSING_ACCESS:
                raise
    channel = await delivery.open_dm(player)
    await delivery.post(channel, message)
    await store.set_channel(delivery.db, player, channel)


async def send_confirmation(reminders: Reminders, delivery: Delivery) -> None:
    """Send the first DM, which shows the player that reminders can reach them."""
    if status := await reminders.wanted(delivery.item.subject):
        set_language(language_for(status.language))
        await _send_dm(delivery, status, confirmation(status))


async def send_reminder(reminders: Reminders, delivery: Delivery) -> None:
    day = delivery.item.part
    if status := await reminders.wanted(delivery.item.subject, day):
        set_language(language_for(status.language))
        await _send_dm(delivery, status, reminder_message(status, day))
    elif delivery.item.failures:
        raise OutOfDate


async def send_stop_notice(reminders: Reminders, delivery: Delivery) -> None:
    """In place of a reminder, say why there will be no more."""
    player = delivery.item.subject
    if reason := await reminders.untold_stop(player):
        status = await reminders.status(player)
        set_language(language_for(status.language))
        await _send_dm(delivery, status, stop_notice(reason))
        await store.mark_told(delivery.db, player)
