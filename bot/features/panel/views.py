import discord

from bot.features.daily.views import daily_button, daily_title
from bot.features.panel.model import Today
from bot.features.panel.service import Panels
from bot.features.puzzle.views.invitations import puzzle_button
from bot.features.standings.views.leaderboard import standings_button
from bot.game.views.server_languages import ServerLanguages
from bot.platform.discord.courier import Errand
from bot.platform.discord.messages import Message, countdown, embed
from bot.text.language import _, ngettext


def post(today: Today) -> Message:
    lines = [
        f"**{daily_title(today.day)}**",
        ngettext("{count} player so far", "{count} players so far", today.players),
        _("The next deal comes {when}.", when=countdown(today.next_begins)),
    ]
    rows = [[daily_button()], [standings_button(), puzzle_button()]]
    return Message(embed=embed(_("Escalator"), lines), rows=rows)


async def deliver(panels: Panels, languages: ServerLanguages, errand: Errand) -> None:
    if (panel := await panels.due(errand.subject)) is None:
        return
    await languages.speak_for(panel.server)
    today, message = await panels.today(panel.server), panel.message
    if message:
        try:
            await errand.edit(panel.channel, message, post(today))
        except discord.NotFound:
            if not panel.asked:  # deleting it is how an admin turns it off
                raise
            message = None
    message = message or await errand.post(
        panel.channel, post(today), panel.message or panel.channel
    )
    await panels.shown(panel, message, today)
