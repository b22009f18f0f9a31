"""A server's settings, and whatever is stopping one from working."""

from dataclasses import dataclass
from datetime import time

from bot.features.admin import buttons
from bot.features.admin.model import (
    Contradiction,
    NotAnAdmin,
    NotHidden,
    ServerSettings,
    SettingChanges,
)
from bot.features.champion.views import explain_role_problem
from bot.features.recap.model import RecapSchedule
from bot.features.recap.views import problem_text
from bot.platform.discord.messages import Button, Message, embed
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
    may_post_recap: bool = True
    may_post_panel: bool = True
    hidden_channels: int = 0


def _mention(sign: str, target: int) -> str:
    return f"<{sign}{target}>"


def _recap(recap: RecapSchedule) -> str:
    at = time_of_day(time(recap.hour))
    if recap.channel:
        return _("Recap: {channel} at **{time}**", channel=_mention("#", recap.channel), time=at)
    return _("Recap: **off**. Pick a `recap_channel` to have it at **{time}**.", time=at)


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
    recap = overview.recap
    panel = overview.panel
    champion = overview.champion
    found = []
    if (recap.channel or panel) and not access.is_member:
        only_commands = _(
            "Nothing can be posted: only the commands were added to this server, and not the bot. "
            "[Add the bot]({link})",
            link=invite_link(access.application),
        )
        return [only_commands]
    if recap.problem:
        found.append(problem_text(recap.problem))
    recap_will_fail = not access.may_post_recap and not recap.problem
    if recap_will_fail or not access.may_post_panel:
        found.append(
            _(
                "To post in that channel the bot needs View Channel, Send Messages and Embed "
                "Links, and in a thread Send Messages in Threads."
            )
        )
    if panel and panel.failed:
        found.append(_("The panel was deleted or is out of reach. `panel` posts it again."))
    if champion and champion.problem:
        found.append(explain_role_problem(champion.problem, access.application))
    return found


def settings(overview: ServerSettings, changes: SettingChanges, access: BotAccess) -> Message:
    server = overview.server
    now = overview.local_time
    lines = [
        _("Time zone: `{zone}`", zone=zone_label(server.zone)),
        _("It is **{time}** there, on {date}.", time=time_of_day(now), date=short_date(now.date())),
        _("Practice boards: **private** by default")
        if server.private_boards
        else _("Practice boards: **public** by default"),
        _hidden(overview),
        _recap(overview.recap),
    ]
    if server.language:
        lines.append(_("Posts are in **{language}**.", language=name_of(server.language)))
    elif changes.language is not None:
        lines.append(_("Posts are in the server's own language."))
    if overview.champion:
        lines.append(_("Champion's role: {role}", role=_mention("@&", overview.champion.role)))
    if overview.panel:
        lines.append(_("Panel: {channel}", channel=_mention("#", overview.panel.channel)))
    if changes.recap_off is False and not overview.recap.channel:
        lines.append(_("`recap_off` was ignored: only a `recap_channel` turns the recap on."))
    if changes.champion_role and access.hidden_channels:
        lines.append(
            _("Some channels are hidden from the bot. Check that the role moderates none of them.")
        )
    if changes.champion_off is False and not overview.champion:
        lines.append(_("`champion_off` was ignored: only a `champion_role` turns that on."))
    lines += [f"⚠️ {warning}" for warning in _warnings(overview, access)]
    page = embed(_("Server settings"), lines)
    page.set_footer(text=_("Change these with the command's options."))
    listing = [[Button(_("List hidden players"), buttons.LIST_HIDDEN())]]
    return Message(embed=page, rows=listing if overview.hidden.count else [])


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
            return _("I do not speak that language. Choose {languages}.", languages=codes)
        case UnknownZone([]):
            return _("That is not a time zone I know. Type a large city near you, or UTC+2.")
        case UnknownZone(choices):
            zones = any_of(f"`{zone}`" for zone in choices)
            return _("That could be {zones}. Type the one you mean.", zones=zones)
    return None
