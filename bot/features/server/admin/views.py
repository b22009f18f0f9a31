"""An admin's screens: the settings, their pickers, and the way to set up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.server.admin import model
from bot.features.server.daily_post.model import PostedMessage, PostProblem, PostSchedule
from bot.features.server.daily_post.views import problem_text
from bot.features.server.role_checks import RoleProblem, explain_role_problem
from bot.game.days import SETTLED_AFTER
from bot.game.views.controls import fit_in_a_row
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import (
    Button,
    Control,
    Form,
    Menu,
    Message,
    Picker,
    countdown,
    embed,
)
from bot.platform.discord.portal import invite_link
from bot.text.formats import any_of, short_date, time_of_day
from bot.text.language import N_, _, ngettext
from bot.text.likely_zones import city_of, likely_zones, zone_number
from bot.text.names import first_few
from bot.text.typed_languages import AUTOMATIC, UnknownLanguage, language_names, name_of
from bot.text.typed_zones import UnknownZone, zone_label

LIST_HIDDEN = Action("hidden", private_reply=True)
HIDDEN_PAGE = Action("hiddenpage", "page", "which button")


SETTINGS = Action("admin")
CHOOSE_SETTING = Action("setting")  # a menu
PICK = Action("pick", "setting")  # a menu
TURN_OFF = Action("turnoff", "setting", guard_double_tap=True)
ASK_ZONE = Action("askzone")
SET_ZONE = Action("zone")  # a form
SET_UP = Action("setup", private_reply=True)
POST_HERE = Action("posthere", guard_double_tap=True)
# These answer the question of the zone, and so make the first post.
POST_IN_ZONE = Action("postinzone", "zone", guard_double_tap=True)
ASK_FIRST_ZONE = Action("askfirstzone")
POST_IN_TYPED_ZONE = Action("firstzone")  # a form
SKIP_ZONE = Action("skipzone", guard_double_tap=True)


HOURS = range(24)
BOARDS = {"public": N_("Public"), "private": N_("Private")}
_NAMES = {
    model.Setting.ZONE: N_("Time zone"),
    model.Setting.POST_CHANNEL: N_("Daily post"),
    model.Setting.POST_HOUR: N_("Hour of the daily post"),
    model.Setting.PANEL: N_("Panel"),
    model.Setting.CHAMPION: N_("Champion's role"),
    model.Setting.BOARDS: N_("Practice boards"),
    model.Setting.LANGUAGE: N_("Language"),
    model.Setting.INSPECT: N_("Show a member's latest tries"),
    model.Setting.HIDE: N_("Hide a player from this server's standings"),
    model.Setting.RESTORE: N_("Show a hidden player again"),
    model.Setting.EXPORT: N_("Get the standings as a CSV file"),
}
# These are also the descriptions of the command's options.
_EXPLANATIONS = {
    model.Setting.ZONE: N_("Where this server's day starts and ends, such as Delhi, CET or UTC+2"),
    model.Setting.POST_CHANNEL: N_("Post the daily here, with yesterday's and today's results"),
    model.Setting.PANEL: N_(
        "Post a lasting message here, with buttons for the daily and the standings"
    ),
    model.Setting.CHAMPION: N_("Give this role to each week's winners"),
    model.Setting.LANGUAGE: N_("The language of posts for the whole server"),
}


def post_time(hour: int) -> str:
    """A post at hour 0 waits until yesterday is settled."""
    return time_of_day(time(hour) if hour else time(minute=SETTLED_AFTER.seconds // 60))


def menu(overview: model.ServerSettings) -> Menu:
    options = {
        str(setting.value): _(name)
        for setting, name in _NAMES.items()
        if setting is not model.Setting.RESTORE or overview.hidden.count
    }
    return Menu(
        custom_id=CHOOSE_SETTING(), options=options, chosen="", prompt=_("Change a setting")
    )


def zone_form(action: Action) -> Form:
    return Form(
        custom_id=action(),
        title=_("Time zone"),
        label=_("A large city near you"),
        example="Delhi, UTC+2",
    )


def _control(setting: model.Setting, overview: model.ServerSettings) -> Control:
    pick = PICK(setting)
    match setting:
        case model.Setting.ZONE:
            return Button(_("Time zone"), ASK_ZONE(), style=ButtonStyle.primary)
        case model.Setting.POST_CHANNEL | model.Setting.PANEL:
            return Picker(custom_id=pick, of="channels", prompt=_("Pick a channel"))
        case model.Setting.CHAMPION:
            return Picker(custom_id=pick, of="roles", prompt=_("Pick a role"))
        case model.Setting.POST_HOUR:
            hours = {str(hour): post_time(hour) for hour in HOURS}
            return Menu(custom_id=pick, options=hours, chosen=str(overview.daily_post.hour))
        case model.Setting.BOARDS:
            choices = {value: _(label) for value, label in BOARDS.items()}
            chosen = "private" if overview.server.private_boards else "public"
            return Menu(custom_id=pick, options=choices, chosen=chosen)
        case model.Setting.LANGUAGE:
            names = {AUTOMATIC: _("The server's own"), **language_names()}
            languages = {code: f"🌐 {name}" for code, name in names.items()}
            return Menu(
                custom_id=pick, options=languages, chosen=overview.server.language or AUTOMATIC
            )
        case _:
            return Picker(custom_id=pick, of="members", prompt=_("Pick a member"))


def picker(setting: model.Setting, overview: model.ServerSettings) -> Message:
    lines = [f"**{_(_NAMES[setting])}**"]
    if setting in _EXPLANATIONS:
        lines.append(_(_EXPLANATIONS[setting]))
    is_on = {
        model.Setting.POST_CHANNEL: overview.daily_post.channel,
        model.Setting.PANEL: overview.panel,
        model.Setting.CHAMPION: overview.champion,
    }
    last = [Button(_("Cancel"), SETTINGS())]
    if is_on.get(setting):
        last.append(Button(_("Turn off"), TURN_OFF(setting)))
    return Message("\n".join(lines), rows=[[_control(setting, overview)], last])


_ROWS_OF_ZONES = 3


def set_up_button() -> Button:
    return Button(_("Set up"), SET_UP())


def settings_button() -> Button:
    return Button(_("Server settings"), SETTINGS())


def post_here_button() -> Button:
    return Button(_("Post here"), POST_HERE())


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
            POST_IN_ZONE(zone_number(zone)),
        )
        for zone in likely_zones(locale)
    ]
    rows = _in_rows(zones)
    rows.append([Button(_("Another time zone"), ASK_FIRST_ZONE())])
    return Message(question, rows=[*rows, [Button(_("Skip"), SKIP_ZONE())]])


def already_final(overview: model.ServerSettings) -> list[str]:
    if overview.final_until is None:
        return []
    line = _(
        "⚠️ This date had ended in the old time zone, and its standings are final. Games count "
        "here again {when}.",
        when=countdown(overview.final_until),
    )
    return [line]


def _what_was_done(overview: model.ServerSettings, earlier: PostedMessage | None) -> str:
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


def done(overview: model.ServerSettings, earlier: PostedMessage | None) -> Message:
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


NAMED_HIDDEN = 3


@dataclass(frozen=True, kw_only=True)
class BotAccess:
    """What the bot can do on the server, as far as it knows."""

    application: int | None = None
    is_member: bool = True
    may_post_daily: bool = True
    may_post_panel: bool = True
    hidden_channels: int = 0
    deleted: frozenset[int] = frozenset()  # the chosen channels and role that no longer exist


def _mention(sign: str, target: int) -> str:
    return f"<{sign}{target}>"


def _daily_post(daily_post: PostSchedule) -> str:
    at = post_time(daily_post.hour)
    if daily_post.channel:
        return _(
            "Daily post: {channel} at **{time}**",
            channel=_mention("#", daily_post.channel),
            time=at,
        )
    return _("Daily post: **off**. Its hour is **{time}**.", time=at)


def bot_is_missing(application: int | None) -> str:
    return _(
        "Nothing can be posted: only the commands were added to this server, and not the bot. "
        "[Add the bot]({link})",
        link=invite_link(application),
    )


def may_not_post() -> str:
    return _(
        "To post in that channel the bot needs View Channel, Send Messages and Embed "
        "Links, and in a thread Send Messages in Threads."
    )


def _hidden(overview: model.ServerSettings) -> str:
    players = overview.hidden.players
    if overview.hidden.nameless:
        return ngettext(
            "Hidden from standings: {count} player",
            "Hidden from standings: {count} players",
            overview.hidden.count,
        )
    if not players:
        return _("Hidden from standings: nobody")
    names = first_few([player.name for player in players], NAMED_HIDDEN)
    return _("Hidden from standings: {names}", names=names)


def _warnings(overview: model.ServerSettings, access: BotAccess) -> list[str]:
    daily_post = overview.daily_post
    panel = overview.panel
    champion = overview.champion
    found = []
    if (daily_post.channel or panel) and not access.is_member:
        return [bot_is_missing(access.application)]
    if (
        post_problem := PostProblem.GONE
        if daily_post.channel in access.deleted
        else daily_post.problem
    ):
        found.append(problem_text(post_problem))
    if (not access.may_post_daily and not post_problem) or not access.may_post_panel:
        found.append(may_not_post())
    if panel and (panel.failed or panel.channel in access.deleted):
        found.append(
            _("The panel was deleted or is out of reach. Pick a channel to post it again.")
        )
    if champion and champion.role in access.deleted:
        found.append(explain_role_problem(RoleProblem.GONE, access.application))
    elif champion and champion.objection:
        found.append(explain_role_problem(champion.objection, access.application))
    return found


def _setting_lines(overview: model.ServerSettings, changes: model.SettingChanges) -> list[str]:
    """A line for each setting, with a tick on those that have just been set."""
    server = overview.server
    now = overview.local_time
    panel = _("Panel: **off**")
    if overview.panel:
        panel = _("Panel: {channel}", channel=_mention("#", overview.panel.channel))
    champion = _("Champion's role: **off**")
    if overview.champion:
        champion = _("Champion's role: {role}", role=_mention("@&", overview.champion.role))
    boards = _("Practice boards: **public** by default")
    if server.private_boards:
        boards = _("Practice boards: **private** by default")
    language = _("Posts are in the server's own language.")
    if server.language:
        language = _("Posts are in **{language}**.", language=name_of(server.language))
    there = _(
        "It is **{time}** there, on {date}.", time=time_of_day(now), date=short_date(now.date())
    )
    is_changed = {
        _("Time zone: `{zone}`", zone=zone_label(server.zone)): changes.zone is not None,
        there: False,
        _daily_post(overview.daily_post): changes.recap_channel
        or changes.recap_off
        or changes.recap_hour is not None,
        panel: changes.panel or changes.panel_off,
        champion: changes.champion_role or changes.champion_off,
        boards: changes.private_boards is not None,
        language: changes.language is not None,
        _hidden(overview): changes.hide or changes.restore,
    }
    return [f"✅ {line}" if changed else line for line, changed in is_changed.items()]


def settings(
    overview: model.ServerSettings, changes: model.SettingChanges, access: BotAccess
) -> Message:
    lines = _setting_lines(overview, changes)
    if changes.recap_off is False and not overview.daily_post.channel:
        lines.append(_("`recap_off` was ignored: only a `recap_channel` turns the daily post on."))
    if changes.champion_role and access.hidden_channels:
        lines.append(
            _("Some channels are hidden from the bot. Check that the role moderates none of them.")
        )
    if changes.champion_off is False and not overview.champion:
        lines.append(_("`champion_off` was ignored: only a `champion_role` turns that on."))
    lines += [f"⚠️ {warning}" for warning in _warnings(overview, access)]
    lines += already_final(overview)
    page = embed(_("Server settings"), lines)
    top = [post_here_button()]
    if overview.hidden.count:
        top.append(Button(_("List hidden players"), LIST_HIDDEN()))
    # The menu is last, where a second tap on Cancel would land.
    rows: list[Sequence[Control]] = [top, [menu(overview)]]
    return Message(embed=page, rows=rows)


def _unchanged(reason: str) -> str:
    return "\n".join([reason, _("Nothing was changed.")])


def refusal(error: Exception) -> str | None:
    match error:
        case model.NotAnAdmin():
            return _("That needs the Manage Server permission, in a server.")
        case model.Contradiction(one, other):
            return _(
                "Choose either `{one}` or `{other}`. Nothing was changed.", one=one, other=other
            )
        case model.NotHidden():
            return _("That player is not hidden. Nothing was changed.")
        case UnknownLanguage():
            codes = any_of(f"`{code}`" for code in (*language_names(), AUTOMATIC))
            return _unchanged(
                _("I do not speak that language. Choose {languages}.", languages=codes)
            )
        case UnknownZone([]):
            return _unchanged(
                _("That is not a time zone I know. Type a large city near you, or UTC+2.")
            )
        case UnknownZone(choices):
            zones = any_of(f"`{zone}`" for zone in choices)
            return _unchanged(_("That could be {zones}. Type the one you mean.", zones=zones))
    return None
