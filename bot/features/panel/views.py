"""The panel's message."""

from bot.features.daily.views import daily_button, daily_title
from bot.features.panel.model import PanelContent
from bot.features.puzzle.views.invitations import puzzle_button
from bot.features.standings.views import standings_button
from bot.platform.discord.messages import Message, countdown, embed
from bot.text.language import _, ngettext


def post(content: PanelContent) -> Message:
    lines = [
        f"**{daily_title(content.day)}**",
        ngettext("{count} player so far", "{count} players so far", content.players),
        _("The next deal comes {when}.", when=countdown(content.next_begins)),
    ]
    rows = [[daily_button()], [standings_button(), puzzle_button()]]
    return Message(embed=embed(_("Escalator"), lines), rows=rows)
