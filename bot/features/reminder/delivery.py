"""Sending a reminder's DMs."""

from functools import partial

import discord

from bot.features.reminder.service import Reminders
from bot.features.reminder.views import confirmation, reminder_message
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.messages import Message
from bot.text.language import language_for, set_language


async def _send_dm(delivery: Delivery, message: Message) -> None:
    player = discord.Object(delivery.item.subject)
    channel = await delivery.call(partial(delivery.client.create_dm, player))
    await delivery.post(channel.id, message)


async def send_confirmation(reminders: Reminders, delivery: Delivery) -> None:
    """Send the first DM, which shows the player that reminders can reach them."""
    if status := await reminders.wanted(delivery.item.subject):
        set_language(language_for(status.language))
        await _send_dm(delivery, confirmation(status))


async def send_reminder(reminders: Reminders, delivery: Delivery) -> None:
    day = delivery.item.part
    if status := await reminders.wanted(delivery.item.subject, day):
        set_language(language_for(status.language))
        await _send_dm(delivery, reminder_message(status, day))
