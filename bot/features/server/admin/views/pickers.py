"""The admin's menu, and the screen that each of its choices opens."""

from datetime import time

from discord import ButtonStyle

from bot.features.server.admin.model import ServerSettings, Setting
from bot.features.server.admin.views import buttons
from bot.game.days import SETTLED_AFTER
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Form, Menu, Message, Picker
from bot.text.formats import time_of_day
from bot.text.language import N_, _
from bot.text.typed_languages import AUTOMATIC, language_names

HOURS = range(24)
BOARDS = {"public": N_("Public"), "private": N_("Private")}
_NAMES = {
    Setting.ZONE: N_("Time zone"),
    Setting.POST_CHANNEL: N_("Daily post"),
    Setting.POST_HOUR: N_("Hour of the daily post"),
    Setting.PANEL: N_("Panel"),
    Setting.CHAMPION: N_("Champion's role"),
    Setting.BOARDS: N_("Practice boards"),
    Setting.LANGUAGE: N_("Language"),
    Setting.INSPECT: N_("Show a member's latest tries"),
    Setting.HIDE: N_("Hide a player from this server's standings"),
    Setting.RESTORE: N_("Show a hidden player again"),
    Setting.EXPORT: N_("Get the standings as a CSV file"),
}
# These are also the descriptions of the command's options.
_EXPLANATIONS = {
    Setting.ZONE: N_("Where this server's day starts and ends, such as Delhi, CET or UTC+2"),
    Setting.POST_CHANNEL: N_("Post the daily here, with yesterday's and today's results"),
    Setting.PANEL: N_("Post a lasting message here, with buttons for the daily and the standings"),
    Setting.CHAMPION: N_("Give this role to each week's winners"),
    Setting.LANGUAGE: N_("The language of posts for the whole server"),
}


def post_time(hour: int) -> str:
    """A post at hour 0 waits until yesterday is settled."""
    return time_of_day(time(hour) if hour else time(minute=SETTLED_AFTER.seconds // 60))


def menu(overview: ServerSettings) -> Menu:
    options = {
        str(setting.value): _(name)
        for setting, name in _NAMES.items()
        if setting is not Setting.RESTORE or overview.hidden.count
    }
    return Menu(
        custom_id=buttons.CHOOSE_SETTING(), options=options, chosen="", prompt=_("Change a setting")
    )


def zone_form(action: Action) -> Form:
    return Form(
        custom_id=action(),
        title=_("Time zone"),
        label=_("A large city near you"),
        example="Delhi, UTC+2",
    )


def _control(setting: Setting, overview: ServerSettings) -> Control:
    pick = buttons.PICK(setting)
    match setting:
        case Setting.ZONE:
            return Button(_("Time zone"), buttons.ASK_ZONE(), style=ButtonStyle.primary)
        case Setting.POST_CHANNEL | Setting.PANEL:
            return Picker(custom_id=pick, of="channels", prompt=_("Pick a channel"))
        case Setting.CHAMPION:
            return Picker(custom_id=pick, of="roles", prompt=_("Pick a role"))
        case Setting.POST_HOUR:
            hours = {str(hour): post_time(hour) for hour in HOURS}
            return Menu(custom_id=pick, options=hours, chosen=str(overview.daily_post.hour))
        case Setting.BOARDS:
            choices = {value: _(label) for value, label in BOARDS.items()}
            chosen = "private" if overview.server.private_boards else "public"
            return Menu(custom_id=pick, options=choices, chosen=chosen)
        case Setting.LANGUAGE:
            names = {AUTOMATIC: _("The server's own"), **language_names()}
            languages = {code: f"🌐 {name}" for code, name in names.items()}
            return Menu(
                custom_id=pick, options=languages, chosen=overview.server.language or AUTOMATIC
            )
        case _:
            return Picker(custom_id=pick, of="members", prompt=_("Pick a member"))


def picker(setting: Setting, overview: ServerSettings) -> Message:
    lines = [f"**{_(_NAMES[setting])}**"]
    if setting in _EXPLANATIONS:
        lines.append(_(_EXPLANATIONS[setting]))
    is_on = {
        Setting.POST_CHANNEL: overview.daily_post.channel,
        Setting.PANEL: overview.panel,
        Setting.CHAMPION: overview.champion,
    }
    last = [Button(_("Cancel"), buttons.SETTINGS())]
    if is_on.get(setting):
        last.append(Button(_("Turn off"), buttons.TURN_OFF(setting)))
    return Message("\n".join(lines), rows=[[_control(setting, overview)], last])
