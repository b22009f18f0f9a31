"""The reminder's settings screen, and its DMs."""

from datetime import time

from discord import ButtonStyle

from bot.features.daily.views import daily_title
from bot.features.reminder.model import MOST_IGNORED, ReminderStatus, StopReason
from bot.game.days import Day
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Menu, Message, timestamp
from bot.text.formats import time_of_day
from bot.text.language import _
from bot.text.typed_zones import zone_label

REMINDER = Action("reminder", private_reply=True)
CHOOSE_HOUR = Action("remindat")  # a menu
THIS_TIME = Action("remindnow")
STOP = Action("remindoff")
PLAY = Action("reminded", "server, or 0", guard_double_tap=True, private_reply=True)


HOURS = range(24)


def reminder_button() -> Button:
    return Button(_("Reminder"), REMINDER())


def _stop_button() -> Button:
    return Button(_("Stop reminders"), STOP())


def _why_stopped(reason: StopReason) -> str:
    match reason:
        case StopReason.REFUSED:
            return _(
                "**Reminder: off**, because Discord refused the DM. Allow DMs, then pick an hour."
            )
        case StopReason.NO_SHARED_SERVER:
            return _(
                "**Reminder: off.** Discord lets me DM you only while we are in a server "
                "together. Join one that has the bot, then pick an hour."
            )
        case StopReason.BOT_LEFT:
            return _(
                "**Reminder: off**, because the bot left the server where you set it. "
                "Pick an hour to have it again."
            )
        case StopReason.IGNORED:
            return _("**Reminder: off**, after a week with no game. Pick an hour to have it again.")


def _state(status: ReminderStatus) -> str:
    if status.reminder is None:
        return _(
            "**Reminder: off.** Pick a time, and I will DM you if you have not played by then."
        )
    if status.reminder.stopped:
        return _why_stopped(status.reminder.stopped)
    assert status.next_at
    return _(
        "**Reminder: {time}** your time, by DM, on days when you have not played.",
        time=timestamp(int(status.next_at.timestamp()), "t"),
    )


def settings(status: ReminderStatus, *, just_turned_on: bool = False) -> Message:
    on = status.reminder if status.reminder and not status.reminder.stopped else None
    lines = [_state(status)]
    if just_turned_on and on and not on.channel:
        lines.append(_("-# Discord has not taken the first DM yet. I will keep trying."))
    lines.append(_("-# The menu's hours are in `{zone}`.", zone=zone_label(status.zone_here)))
    is_in_menu = on and not on.minute and status.zone == status.zone_here
    hours = {str(hour): time_of_day(time(hour)) for hour in HOURS}
    menu = Menu(
        custom_id=CHOOSE_HOUR(),
        options=hours,
        chosen=str(on.hour) if on and is_in_menu else "",
        prompt=_("Pick an hour"),
    )
    colour = ButtonStyle.secondary if on else ButtonStyle.primary
    this_time = [Button(_("This time each day"), THIS_TIME(), style=colour)]
    return Message("\n".join(lines), rows=[this_time, [menu], *([[_stop_button()]] if on else [])])


def stopped() -> Message:
    return Message(_("Reminders are off. `/escalator-settings` turns them on again."))


def stop_notice(reason: StopReason) -> Message:
    return Message(_why_stopped(reason), rows=[[reminder_button()]])


def confirmation(status: ReminderStatus) -> Message:
    return Message(
        "\n".join([_state(status), _("They will arrive here.")]), rows=[[_stop_button()]]
    )


def reminder_message(status: ReminderStatus, day: Day) -> Message:
    assert status.reminder
    lines = [_("**{daily}** is waiting for you.", daily=daily_title(day))]
    if status.reminder.ignored >= MOST_IGNORED:
        lines.append(_("-# This is the last reminder, unless you play."))
    play = Button(
        _("Play today's daily"),
        PLAY(status.reminder.server or 0),
        style=ButtonStyle.primary,
    )
    return Message("\n".join(lines), rows=[[play], [_stop_button()]])
