"""The short way to start the daily post: Set up, Post here, and the time zone."""

from discord import ButtonStyle

from bot.features.server.admin.model import ServerSettings
from bot.features.server.admin.views import buttons
from bot.platform.discord.messages import Button, Message
from bot.text.formats import time_of_day
from bot.text.language import _
from bot.text.typed_zones import zone_label


def set_up_button() -> Button:
    return Button(_("Set up"), buttons.SET_UP())


def settings_button() -> Button:
    return Button(_("Server settings"), buttons.SETTINGS())


def asking_where() -> Message:
    question = _(
        "**Post the daily in this channel?** It is one post a day, with yesterday's winners and "
        "today's scores. It pings nobody."
    )
    here = Button(_("Post here"), buttons.POST_HERE(), style=ButtonStyle.primary)
    return Message(question, rows=[[here], [settings_button()]])


def asking_zone(overview: ServerSettings) -> Message:
    question = _(
        "**The daily post is on.** A new deal begins at midnight in `{zone}`, where it is now "
        "{time}. Is your time different?",
        zone=zone_label(overview.server.zone),
        time=time_of_day(overview.local_time),
    )
    zone = Button(_("Time zone"), buttons.ASK_ZONE(), style=ButtonStyle.primary)
    return Message(question, rows=[[zone], [Button(_("Skip"), buttons.SKIP_ZONE())]])


def done() -> Message:
    return Message(_("All set. `/escalator-admin` has the other settings."))
