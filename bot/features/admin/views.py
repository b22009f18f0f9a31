from bot.features.admin.model import Changes, NotAnAdmin, NotHidden, Overview, RecapOnAndOff
from bot.features.recap.model import Schedule
from bot.features.recap.views import problem_text
from bot.platform.discord.messages import Message, embed
from bot.text.language import _
from bot.text.names import first_few
from bot.text.typed_zones import UnknownZone

LISTED_HIDDEN = 10


def _recap(recap: Schedule) -> str:
    time = f"{recap.hour:02}:00"
    if recap.channel:
        return _("Recap: {channel} at **{time}**", channel=f"<#{recap.channel}>", time=time)
    return _("Recap: **off**. Pick a `recap_channel` to have it at **{time}**.", time=time)


def _warning(recap: Schedule, may_post: bool, invite: str | None) -> str | None:
    if recap.channel and invite:
        return _(
            "The recap cannot be posted: only the commands were added to this server, and not "
            "the bot. [Add the bot]({link})",
            link=invite,
        )
    if recap.problem:
        return problem_text(recap.problem)
    if may_post:
        return None
    return _(
        "The recap cannot be posted yet: the bot needs View Channel, Send Messages and "
        "Embed Links there, and in a thread Send Messages in Threads."
    )


def settings(
    overview: Overview, changes: Changes, may_post: bool = True, invite: str | None = None
) -> Message:
    """`invite` is given if the bot is not in the server."""
    server, recap, hidden = overview
    lines = [
        _("Time zone: `{zone}`", zone=server.zone),
        _("Practice boards: **private** by default")
        if server.private_boards
        else _("Practice boards: **public** by default"),
        _("Hidden from standings: {names}", names=first_few(hidden, LISTED_HIDDEN))
        if hidden
        else _("Hidden from standings: nobody"),
        _recap(recap),
    ]
    if changes.recap_off is False and not recap.channel:
        lines.append(_("`recap_off` was ignored: only a `recap_channel` turns the recap on."))
    if warning := _warning(recap, may_post, invite):
        lines.append(f"⚠️ {warning}")
    page = embed(_("Server settings"), lines)
    return Message(embed=page.set_footer(text=_("Change these with the command's options.")))


def refusal(error: Exception) -> str | None:
    match error:
        case NotAnAdmin():
            return _("That needs the Manage Server permission, in a server.")
        case RecapOnAndOff():
            return _("Choose either `recap_channel` or `recap_off`. Nothing was changed.")
        case NotHidden():
            return _("That player is not hidden. Nothing was changed.")
        case UnknownZone(None):
            return _("That is not a time zone I know. Type a city and pick from the list.")
        case UnknownZone(nearest):
            return _("That is not a time zone I know. Did you mean `{zone}`?", zone=nearest)
    return None
