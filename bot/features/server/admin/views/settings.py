"""A server's settings, and whatever is stopping one from working."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.server.admin.model import (
    Contradiction,
    NotAnAdmin,
    NotHidden,
    ServerSettings,
    SettingChanges,
)
from bot.features.server.admin.views import buttons
from bot.features.server.admin.views.pickers import menu, post_time
from bot.features.server.admin.views.set_up import already_final, post_here_button
from bot.features.server.champion.model import RoleProblem
from bot.features.server.champion.views import explain_role_problem
from bot.features.server.daily_post.model import PostProblem, PostSchedule
from bot.features.server.daily_post.views import problem_text
from bot.platform.discord.messages import Button, Control, Message, embed
from bot.platform.discord.portal import invite_link
from bot.text.formats import any_of, short_date, time_of_day
from bot.text.language import _, ngettext
from bot.text.names import first_few
from bot.text.typed_languages import AUTOMATIC, UnknownLanguage, language_names, name_of
from bot.text.typed_zones import UnknownZone, zone_label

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


def _hidden(overview: ServerSettings) -> str:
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


def _warnings(overview: ServerSettings, access: BotAccess) -> list[str]:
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
    elif champion and champion.problem:
        found.append(explain_role_problem(champion.problem, access.application))
    return found


def _setting_lines(overview: ServerSettings, changes: SettingChanges) -> list[str]:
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


def settings(overview: ServerSettings, changes: SettingChanges, access: BotAccess) -> Message:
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
        top.append(Button(_("List hidden players"), buttons.LIST_HIDDEN()))
    # The menu is last, where a second tap on Cancel would land.
    rows: list[Sequence[Control]] = [top, [menu(overview)]]
    return Message(embed=page, rows=rows)


def _unchanged(reason: str) -> str:
    return "\n".join([reason, _("Nothing was changed.")])


def refusal(error: Exception) -> str | None:
    match error:
        case NotAnAdmin():
            return _("That needs the Manage Server permission, in a server.")
        case Contradiction(one, other):
            return _(
                "Choose either `{one}` or `{other}`. Nothing was changed.", one=one, other=other
            )
        case NotHidden():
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
