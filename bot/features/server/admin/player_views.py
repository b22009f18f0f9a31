"""What an admin sees of players: who is hidden, one player's tries, and the standings as a file."""

import csv
import math
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from babel import Locale
from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from bot.features.server.admin import model
from bot.features.server.admin.views import HIDDEN_PAGE
from bot.features.standings.model import ExportedStanding
from bot.features.standings.views import TABS
from bot.game.days import date_of
from bot.game.model import HiddenPlayers
from bot.game.views.controls import page_buttons
from bot.game.views.terms import join_labels, percent
from bot.platform.discord.messages import (
    Message,
    Upload,
    embed,
    timestamp,
)
from bot.text.formats import duration, short_date
from bot.text.language import _, ngettext
from bot.text.names import escape, plain

_HIDDEN_ON_A_PAGE = 10
# With the longest names, about this many rows fit in Discord's 10 MB.
MOST_EXPORTED = 50_000
# A spreadsheet would run these as a formula, or turn them into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"(?i)[=+\-@＝＋－＠]|[\d$€£(.].*[\d%)]$|\d$|(true|false)$")
_MONTH_AND_NUMBER = re.compile(r"(\w{3,})[ \-/]\d+")


def hidden_list(hidden: HiddenPlayers, page: int) -> Message:
    pages = max(math.ceil(len(hidden.players) / _HIDDEN_ON_A_PAGE), 1)
    page = min(page, pages - 1)
    shown = hidden.players[page * _HIDDEN_ON_A_PAGE :][:_HIDDEN_ON_A_PAGE]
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
    return Message(embed=listing, rows=[page_buttons(page, pages, HIDDEN_PAGE)])


def _try(tried: model.InspectedTry) -> str:
    score = tried.result.score
    best = tried.result.best
    against = _(
        "{score} of {best} ({percent}%)", score=score, best=best, percent=percent(score, best)
    )
    began = _("began {when}", when=timestamp(tried.began_at))
    lines = [join_labels(f"**{short_date(date_of(tried.result.day))}**", against), began]
    if tried.seconds is not None:
        lines.append(_("took {time}", time=duration(tried.seconds)))
    return "\n".join(lines)


def inspection(name: str, tries: list[model.InspectedTry]) -> Message:
    lines = [_("For **{name}**", name=escape(name)), *map(_try, tries)]
    if not tries:
        lines.append(_("No try of theirs counts in this server's standings."))
    return Message(embed=embed(_("Latest tries"), lines))


def _as_text(cell: str, months: Sequence[str]) -> str:
    """A cell that a spreadsheet will keep as text."""
    dated = _MONTH_AND_NUMBER.fullmatch(cell.lower())
    is_date = dated and any(month.startswith(dated[1]) for month in months)
    return f"'{cell}" if is_date or _NOT_TEXT.match(cell) else cell


def standings_file(rows: Iterable[ExportedStanding], locale: str) -> Upload:
    """The standings as a CSV file, for the spreadsheet of someone whose Discord has that locale."""
    theirs = Locale.parse(locale, sep="-")
    months = [
        name.lower() for each in ("en", theirs) for name in get_month_names(locale=each).values()
    ]
    # Where decimals have a comma, Excel expects a semicolon between cells.
    delimiter = ";" if get_decimal_symbol(theirs) == "," else ","
    file = StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", "name", "id", "perfect", *(tab.name.lower() for tab in TABS)])
    for exported in rows:
        row = exported.all_time
        who = [_as_text(plain(row.name or ""), months), _as_text(str(row.player), months)]
        writer.writerow([row.rank, *who, row.perfect, *(exported.scores[tab] for tab in TABS)])
    # Without a byte-order mark, Excel would read the file in a legacy code page.
    return Upload(
        filename="escalator-standings.csv",
        data=file.getvalue().encode("utf-8-sig"),
        alt_text=_("The standings"),
    )
