"""What an admin may see of the players: who is hidden, one member's tries, and the standings."""

import csv
import math
import re
from collections.abc import AsyncIterator
from io import StringIO

from bot.features.admin import buttons
from bot.features.admin.model import Hidden
from bot.features.standings.model import Inspected, Standing, Tab
from bot.features.standings.views.leaderboard import TABS
from bot.game.days import date_of
from bot.game.views.terms import dotted, percent
from bot.platform.discord.messages import Button, Message, Upload, embed, timestamp
from bot.text.formats import duration, short_date
from bot.text.language import _, ngettext
from bot.text.names import escape, plain

HIDDEN_PAGE = 10
# With the longest names, about what fits in Discord's 10 MB.
MOST_EXPORTED = 50_000
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"(?i)[=+\-@＝＋－＠]|[\d$€£(.].*[\d%)]$|\d$|(true|false)$|\w{3,9}[ \-/]\d+$"
)


def hidden_list(hidden: Hidden, page: int) -> Message:
    pages = max(math.ceil(len(hidden.players) / HIDDEN_PAGE), 1)
    page = min(page, pages - 1)
    shown = hidden.players[page * HIDDEN_PAGE :][:HIDDEN_PAGE]
    # `restore` takes an id, which still works for someone who has left.
    lines = [f"{escape(player.name)} `{player.id}`" for player in shown]
    if hidden.nameless:
        lines.append(
            ngettext(
                "{count} has deleted their data, so has no name here. `restore` still works.",
                "{count} have deleted their data, so have no names here. `restore` still works.",
                hidden.nameless,
            )
        )
    listing = embed(_("Hidden players"), lines or [_("Nobody is hidden.")])
    if pages == 1:
        return Message(embed=listing)
    listing.set_footer(text=_("Page {page} of {pages}", page=page + 1, pages=pages))
    turns = ((_("Previous"), max(page - 1, 0)), (_("Next"), min(page + 1, pages - 1)))
    row = [
        Button(label, buttons.HIDDEN_PAGE(to, which), enabled=to != page)
        for which, (label, to) in enumerate(turns)
    ]
    return Message(embed=listing, rows=[row])


def _try(tried: Inspected) -> str:
    day, score, best = tried.played
    against = _(
        "{score} of {best} ({percent}%)", score=score, best=best, percent=percent(score, best)
    )
    began = _("began {when}", when=timestamp(tried.began_at))
    lines = [dotted(f"**{short_date(date_of(day))}**", against), began]
    if tried.seconds is not None:
        lines.append(_("took {time}", time=duration(tried.seconds)))
    return "\n".join(lines)


def inspection(name: str, tries: list[Inspected]) -> Message:
    lines = [_("For **{name}**", name=escape(name)), *map(_try, tries)]
    if not tries:
        lines.append(_("No try of theirs counts in this server's standings."))
    return Message(embed=embed(_("Latest tries"), lines))


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


async def standings_file(rows: AsyncIterator[tuple[Standing, dict[Tab, int | None]]]) -> Upload:
    writer = csv.writer(file := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", "name", "id", "perfect", *(tab.name.lower() for tab in TABS)])
    async for row, scores in rows:
        who = [_as_text(plain(row.name)), _as_text(str(row.player))]
        writer.writerow([row.rank, *who, row.perfect, *(scores[tab] for tab in TABS)])
    # With a byte-order mark, or Excel reads it in a legacy code page.
    return Upload(
        "escalator-standings.csv", file.getvalue().encode("utf-8-sig"), _("The standings")
    )
