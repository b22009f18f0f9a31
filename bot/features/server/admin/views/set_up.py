"""The short way to start the daily post: Set up, Post here, and the time zone."""

from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.server.admin.model import ServerSettings
from bot.features.server.admin.views import buttons
from bot.features.server.daily_post.model import PostedMessage, PostProblem
from bot.features.server.daily_post.views import problem_text
from bot.game.views.controls import fit_in_a_row
from bot.platform.discord.messages import Button, Message, countdown
from bot.text.formats import time_of_day
from bot.text.language import _
from bot.text.likely_zones import city_of, likely_zones, zone_number
from bot.text.typed_zones import zone_label

_ROWS_OF_ZONES = 3


def set_up_button() -> Button:
    return Button(_("Set up"), buttons.SET_UP())


def settings_button() -> Button:
    return Button(_("Server settings"), buttons.SETTINGS())


def post_here_button() -> Button:
    return Button(_("Post here"), buttons.POST_HERE())


def asking_where() -> Message:
    question = _(
        "**Post the daily in this channel?** It is one post a day, with yesterday's winners and "
        "today's scores. It pings nobody."
    )
    here = replace(post_here_button(), style=ButtonStyle.primary)
    return Message(question, rows=[[here], [settings_button()]])


def _in_rows(zones: list[Button]) -> list[list[Button]]:
    """Two to a row. Long names get a row each, while the message has rows to spare."""
    pairs = [zones[at : at + 2] for at in range(0, len(zones), 2)]
    for at, pair in enumerate(pairs):
        if len(pairs) < _ROWS_OF_ZONES and not fit_in_a_row(pair):
            return [*pairs[:at], *([zone] for zone in pair), *pairs[at + 1 :]]
    return pairs


def asking_zone(now: datetime, locale: str) -> Message:
    """Each answer posts, so the row that Post here was in holds only the way to type one."""
    question = _(
        "**What time is it for you?** A new deal begins at your midnight. "
        "Skip keeps UTC, where it is {time}.",
        time=time_of_day(now.astimezone(UTC)),
    )
    zones = [
        Button(
            f"{time_of_day(now.astimezone(ZoneInfo(zone)))} {city_of(zone)}",
            buttons.POST_IN_ZONE(zone_number(zone)),
        )
        for zone in likely_zones(locale)
    ]
    rows = _in_rows(zones)
    rows.append([Button(_("Another time zone"), buttons.ASK_FIRST_ZONE())])
    return Message(question, rows=[*rows, [Button(_("Skip"), buttons.SKIP_ZONE())]])


def already_final(overview: ServerSettings) -> list[str]:
    if overview.final_until is None:
        return []
    line = _(
        "⚠️ This date had ended in the old time zone, and its standings are final. Games count "
        "here again {when}.",
        when=countdown(overview.final_until),
    )
    return [line]


def _what_was_done(overview: ServerSettings, earlier: PostedMessage | None) -> str:
    schedule, post = overview.daily_post, overview.todays_post
    if schedule.problem is PostProblem.FAILING:
        return _("Discord is failing just now. Today's daily will be posted here once it can be.")
    if schedule.problem:
        return f"⚠️ {problem_text(schedule.problem)}"
    if schedule.asked or post is None:
        return _("**All set.** Today's daily is being posted here.")
    if earlier and earlier.message == post.message:
        link = f"https://discord.com/channels/{post.server}/{post.channel}/{post.message}"
        return _("**All set.** Today's daily was posted here already: {link}", link=link)
    return _("**All set.** Today's daily has been posted here.")


def done(overview: ServerSettings, earlier: PostedMessage | None) -> Message:
    """`earlier` is today's post, if there was one before the admin asked."""
    zone = overview.server.zone
    due = overview.next_post_at
    lines = [
        _what_was_done(overview, earlier),
        _(
            "The next post comes {when}, at {time} in `{zone}`, if anyone plays today.",
            when=countdown(due),
            time=time_of_day(due.astimezone(ZoneInfo(zone))),
            zone=zone_label(zone),
        ),
        *already_final(overview),
        _("`/escalator-admin` has the other settings."),
    ]
    return Message("\n".join(lines))
