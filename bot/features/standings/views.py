"""The leaderboard's message, and a player's place on their daily's end screen."""

from collections.abc import Awaitable, Callable

from bot.features.daily.views import daily_button, daily_title
from bot.features.puzzle.views.invitations import puzzle_button
from bot.features.standings import buttons
from bot.features.standings.model import DayPlace, Leaderboard, ScoringWindow, Standing, Tab, Unit
from bot.game.days import Day, date_of
from bot.game.model import Board, Player
from bot.game.views.terms import TableRow, join_labels, points, score_table
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import SPACER, Button, Control, Menu, Message, embed
from bot.text.formats import month_name, short_date
from bot.text.language import N_, _, grouped, ngettext
from bot.text.names import escape

TABS = {
    Tab.TODAY: N_("Today"),
    Tab.YESTERDAY: N_("Yesterday"),
    Tab.THIS_WEEK: N_("This week"),
    Tab.LAST_WEEK: N_("Last week"),
    Tab.THIS_MONTH: N_("This month"),
    Tab.LAST_MONTH: N_("Last month"),
    Tab.ALL_TIME: N_("All time"),
}
_MENU = TABS | {Tab.PUZZLES: N_("Puzzles")}


def standings_button() -> Button:
    return Button(_("Standings"), buttons.STANDINGS())


async def offer_standings(viewer: Viewer, board: Board) -> Button:
    return Button(_("Standings"), buttons.STANDINGS_OF_DAY(board.day or 0))


async def place_lines(
    place_on: Callable[[Player, Day], Awaitable[DayPlace | None]], viewer: Viewer, board: Board
) -> list[str]:
    place = await place_on(viewer.player, board.day or 0)
    if place is None:
        return []
    fields = {"rank": grouped(place.placing.rank), "total": grouped(place.placing.total)}
    if not place.on_server:
        return [_("You are **#{rank}** of {total} everywhere.", **fields)]
    lines = [_("You are **#{rank}** of {total} here.", **fields)]
    if above := place.above:
        name = escape(above.name)
        lines.append(
            _(
                "Just above you: **{name}**, with {points}",
                name=name,
                points=points(above.total.score),
            )
        )
    return lines


def _scope(window: ScoringWindow) -> str:
    """The line that says which dates a table covers."""
    match window.unit:
        case Unit.DAY:
            return daily_title(window.first)
        case Unit.WEEK:
            return ngettext(
                "Best day from {date}",
                "Best {count} days from {date}",
                window.best_of,
                date=short_date(date_of(window.first)),
            )
        case Unit.MONTH:
            return ngettext(
                "Best day of {month}",
                "Best {count} days of {month}",
                window.best_of,
                month=month_name(date_of(window.first)),
            )
        case Unit.ALL_TIME:
            return _("Every daily, added up")


def _stars(perfect: int) -> str:
    if perfect > 1:
        return f" ⭐{perfect}"
    return " ⭐" if perfect else ""


def _is_on_page(board: Leaderboard) -> bool:
    return any(board.own and row.player == board.own.player for row in board.rows or ())


def _table(board: Leaderboard, rows: tuple[Standing, ...]) -> list[str]:
    below = [board.own] if board.own and not _is_on_page(board) else []

    def who(row: Standing) -> str:
        name = escape(row.name)
        return (
            _("**{name}** (you)", name=name)
            if board.own and row.player == board.own.player
            else name
        ) + _stars(row.perfect)

    lines = score_table(
        [TableRow(rank=row.rank, score=row.score, who=who(row)) for row in (*rows, *below)],
        _("Place · rating") if board.tab is Tab.PUZZLES else None,
    )
    if below:
        lines.insert(-1, SPACER)
    return lines


def _controls(board: Leaderboard) -> list[list[Control]]:
    options = {str(tab.value): _(label) for tab, label in _MENU.items()}
    rows: list[list[Control]] = [
        [Menu(custom_id=buttons.CHOOSE_TAB(), options=options, chosen=str(board.tab.value))]
    ]
    if board.pages > 1:
        turns = {
            _("Previous"): max(board.page - 1, 0),
            _("Next"): min(board.page + 1, board.pages - 1),
        }
        rows.append(
            [
                Button(label, buttons.PAGE(board.tab, page), enabled=page != board.page)
                for label, page in turns.items()
            ]
        )
        if board.own:
            jump = buttons.OWN_PAGE(board.tab)
            rows[-1].append(Button(_("My place"), jump, enabled=not _is_on_page(board)))
    if board.tab is Tab.TODAY and not board.own and not board.viewer_hidden:
        rows.append([daily_button()])
    if board.tab is Tab.PUZZLES and not board.own and not board.viewer_hidden:
        rows.append([puzzle_button()])
    return rows


def leaderboard(board: Leaderboard) -> Message:
    own = board.own
    daily = board.tab in TABS
    lines = [_scope(board.window) if daily else _("Puzzle ratings, after about 25 puzzles")]
    if board.rows:
        lines += _table(board, board.rows)
    elif own:
        place = ngettext(
            "You are **#{rank}** of {count} player everywhere, with **{score}**",
            "You are **#{rank}** of {count} players everywhere, with **{score}**",
            board.players,
            rank=grouped(own.rank),
            score=own.score,
        )
        lines.append(place + _stars(own.perfect))
    share = 100 * board.beaten // max(board.players - 1, 1)
    if own and own.rank == 1 and board.beaten < board.players - 1:
        lines.append(_("You share **first place**."))
    elif own and share:
        lines.append(_("You beat **{percent}%** of the other players.", percent=share))
    if board.viewer_hidden:
        lines.append(_("*An admin has hidden you from this server's standings.*"))
    elif not own:
        lines.append(_("*You have no score here.*") if board.players else _("*No scores yet.*"))
    page = embed(join_labels(_("Standings"), _(_MENU[board.tab])), lines)
    if board.players:
        footer = join_labels(
            board.pages > 1 and _("Page {page} of {pages}", page=board.page + 1, pages=board.pages),
            ngettext("{count} player", "{count} players", board.players),
            daily and _("⭐ perfect game"),
        )
        page.set_footer(text=footer)
    return Message(embed=page, rows=_controls(board))
