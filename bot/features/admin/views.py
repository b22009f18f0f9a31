from bot.features.admin.model import NotAnAdmin, NotHidden, Overview, RecapOnAndOff
from bot.features.recap.views import problem_text
from bot.platform.discord.messages import Message, embed
from bot.text.language import _
from bot.text.names import first_few
from bot.text.typed_zones import UnknownZone

LISTED_HIDDEN = 10


def settings(overview: Overview, may_post: bool = True) -> Message:
    server, recap, hidden = overview
    lines = [
        _("Time zone: `{zone}`", zone=server.zone),
        _("Practice boards: **private** by default")
        if server.private_boards
        else _("Practice boards: **public** by default"),
        _("Hidden from standings: {names}", names=first_few(hidden, LISTED_HIDDEN))
        if hidden
        else _("Hidden from standings: nobody"),
        _(
            "Recap: {channel} at **{time}**",
            channel=f"<#{recap.channel}>",
            time=f"{recap.hour:02}:00",
        )
        if recap.channel
        else _("Recap: **off**. Pick a `recap_channel` to turn it on."),
    ]
    if recap.problem:
        lines.append(f"⚠️ {problem_text(recap.problem)}")
    elif not may_post:
        lines.append(
            _(
                "⚠️ The recap cannot be posted yet: the bot needs View Channel, Send Messages and "
                "Embed Links in that channel."
            )
        )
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
