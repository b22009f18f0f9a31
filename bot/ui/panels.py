"""Help, a player's settings and a server's settings."""

import json
import zipfile
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle

from bot.service.admin import Overview
from bot.service.table import UNPLAYED_DAYS
from bot.service.values import Style
from bot.ui.custom_ids import Action, custom_id
from bot.ui.names import first_few
from bot.ui.replies import BLURPLE, SPACER, Button, Message, Upload

# The order is in posted custom ids.
STYLES = (Style.EMOJI, Style.TEXT, Style.SPOKEN)
LISTED_HIDDEN = 10
_ZIP_ABOVE = 8_000_000  # Discord takes 10 MB

_HELP = f"""\
**Clear the pyramid.** Play an exposed card one rank above or below the pile, or draw. \
You may draw at any time, but the stock goes by once. Kings and Aces join only with wrap.
{SPACER}
**Score** 10, 20, 30, 40, then 50 a card until you draw. A win adds 1000, \
and 50 for each card left in the stock.
{SPACER}
`/escalator` play or resume
`/escalator-daily` one try a day
`/escalator-leaderboard` ranks
`/escalator-stats` your record
`/escalator-settings` style, data
{SPACER}
**Privacy.** We store your id, name, servers and games, and never read messages. \
Export or delete it all in settings."""


def help_page(contact: str | None) -> Message:
    reach = f"Contact: {contact}" if contact else "Contact: whoever hosts this bot."
    return Message(
        embed=discord.Embed(title="How to play", description=f"{_HELP}\n{reach}", colour=BLURPLE)
    )


def settings(style: Style) -> Message:
    text = (
        f"Board style: **{style}**\n"
        "Emoji draws the cards, text is plain, and spoken is written for screen readers.\n"
        f"{SPACER}\n"
        f"Games are kept until you delete them, or for {UNPLAYED_DAYS} days if never played."
    )
    styles = [
        Button(choice.capitalize(), custom_id(Action.STYLE, index), enabled=choice is not style)
        for index, choice in enumerate(STYLES)
    ]
    data = [
        Button("Export my data", custom_id(Action.EXPORT)),
        Button("Delete my data", custom_id(Action.ASK_DELETE)),
    ]
    embed = discord.Embed(title="Settings", description=text, colour=BLURPLE)
    return Message(embed=embed, rows=[styles, data])


def asking_to_delete() -> Message:
    choices = [
        Button("Delete everything", custom_id(Action.DELETE), ButtonStyle.danger),
        Button("Cancel", custom_id(Action.SETTINGS)),
    ]
    return Message(
        "**Delete all your data?** Your games, scores, streak and settings go from every server, "
        "for good. A daily that you have already tried stays used.",
        rows=[choices],
    )


def export(stored: dict[str, Any]) -> Message:
    name, data = "escalator-data.json", json.dumps(stored, ensure_ascii=False, indent=1).encode()
    if len(data) > _ZIP_ABOVE:
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
        name, data = "escalator-data.zip", packed.getvalue()
    text = "Here is everything stored about you. An open daily's deal number is left out."
    return Message(text, upload=Upload(name, data, "Your Escalator data"))


def admin(overview: Overview, warning: str | None) -> Message:
    server = overview.server
    recap = "**off**. Pick a `recap_channel` to turn it on."
    if server.recap_channel:
        recap = f"<#{server.recap_channel}> at **{server.recap_hour:02}:00**"
    lines = [
        f"Time zone: `{server.zone}`",
        f"Practice boards: **{'private' if server.private_boards else 'public'}** by default",
        f"Hidden from standings: {first_few(overview.hidden, LISTED_HIDDEN) or 'nobody'}",
        f"Recap: {recap}",
    ]
    if server.recap_problem:
        lines.append(f"⚠️ The last recap was not posted: {server.recap_problem}")
    elif warning:
        lines.append(f"⚠️ The recap cannot be posted yet: {warning}")
    embed = discord.Embed(title="Server settings", description="\n".join(lines), colour=BLURPLE)
    return Message(embed=embed.set_footer(text="Change these with the command's options."))
