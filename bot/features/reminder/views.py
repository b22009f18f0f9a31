from datetime import time
from functools import partial

import discord
from discord import ButtonStyle

from bot.features.daily.views import daily_title
from bot.features.reminder import buttons
from bot.features.reminder.model import MOST_IGNORED, Status, Stopped
from bot.features.reminder.service import Reminders
from bot.game.days import Day
from bot.platform.discord.courier import Errand
from bot.platform.discord.messages import Button, Menu, Message
from bot.text.formats import time_of_day
from bot.text.language import _, language_for, speak
from bot.text.typed_zones import zone_label

HOURS = range(24)


def reminder_button() -> Button:
    return Button(_("Reminder"), buttons.REMINDER())


def _stop_button() -> Button:
    return Button(_("Stop reminders"), buttons.STOP())


def _state(status: Status) -> str:
    if status.reminder is None:
        return _(
            "**Reminder: off.** Pick an hour, and I will DM you if you have not played by then."
        )
    if status.reminder.stopped is Stopped.REFUSED:
        return _("**Reminder: off**, because Discord refused the DM. Allow DMs, then pick an hour.")
    if status.reminder.stopped:
        return _("**Reminder: off**, after a week with no game. Pick an hour to have it again.")
    return _(
        "**Reminder: {time}** in `{zone}`, by DM, on days when you have not played.",
        time=time_of_day(time(status.reminder.hour)),
        zone=zone_label(status.zone),
    )


def settings(status: Status) -> Message:
    on = status.reminder if status.reminder and not status.reminder.stopped else None
    lines = [_state(status)]
    if not on or status.zone != status.zone_here:
        lines.append(_("-# These hours are in `{zone}`.", zone=zone_label(status.zone_here)))
    hours = {str(hour): time_of_day(time(hour)) for hour in HOURS}
    menu = Menu(buttons.CHOOSE_HOUR(), hours, str(on.hour) if on else "", _("Pick an hour"))
    return Message("\n".join(lines), rows=[[menu], [_stop_button()]] if on else [[menu]])


def stopped() -> Message:
    return Message(_("Reminders are off. `/escalator-settings` turns them on again."))


def confirmation(status: Status) -> Message:
    return Message(
        "\n".join([_state(status), _("They will arrive here.")]), rows=[[_stop_button()]]
    )


def nudge(status: Status, day: Day) -> Message:
    assert status.reminder
    lines = [_("**{daily}** is waiting for you.", daily=daily_title(day))]
    if status.reminder.ignored >= MOST_IGNORED:
        lines.append(_("-# This is the last reminder, unless you play."))
    play = Button(
        _("Play today's daily"), buttons.PLAY(status.reminder.server or 0), ButtonStyle.primary
    )
    return Message("\n".join(lines), rows=[[play], [_stop_button()]])


async def _dm(client: discord.Client, errand: Errand, message: Message) -> None:
    channel = await errand.call(partial(client.create_dm, discord.Object(errand.subject)))
    await errand.post(channel.id, message)


async def confirm(client: discord.Client, reminders: Reminders, errand: Errand) -> None:
    if status := await reminders.wanted(errand.subject):
        speak(language_for(status.language))
        await _dm(client, errand, confirmation(status))


async def remind(client: discord.Client, reminders: Reminders, errand: Errand) -> None:
    if status := await reminders.wanted(errand.subject, errand.part):
        speak(language_for(status.language))
        await _dm(client, errand, nudge(status, errand.part))
