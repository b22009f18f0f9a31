"""The leaderboard's message, and a player's place on their daily's end screen."""

from functools import partial

from bot.features.daily.views import daily_button, daily_title
from bot.features.puzzle.views import puzzle_button
from bot.features.standings import model
from bot.features.standings.settled.model import LateTry
from bot.game.days import Day, date_of
from bot.game.views.controls import page_buttons
from bot.game.views.terms import TableRow, join_labels, score_table
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import SPACER, Button, Control, Menu, Message, embed
from bot.text.formats import month_name, short_date
from bot.text.language import N_, _, grouped, ngettext
from bot.text.names import escape

STANDINGS = Action("standings", private_reply=True)
# Version 3 put this on the daily post, and one of those may still be the day's.
TODAYS_STANDINGS = Action("todaystandings", private_reply=True)
STANDINGS_OF_DAY = Action("daystandings", "day", private_reply=True)
CHOOSE_TAB = Action("period")  # a menu
OWN_PAGE = Action("myplace", "tab")
PAGE = Action("page", "tab", "page")
OWN_PAGE_OF_DAY = Action("mydayplace", "day")
PAGE_OF_DAY = Action("daypage", "day", "page")


TABS = {
    model.Tab.TODAY: N_("Today"),
    model.Tab.YESTERDAY: N_("Yesterday"),
    model.Tab.THIS_WEEK: N_("This week"),
    model.Tab.LAST_WEEK: N_("Last week"),
    model.Tab.THIS_MONTH: N_("This month"),
    model.Tab.LAST_MONTH: N_("Last month"),
    model.Tab.ALL_TIME: N_("All time"),
}
_MENU = {
    model.Tab.DIVISION: N_("My division"),
    **TABS,
    model.Tab.PUZZLES: N_("Puzzles"),
    model.Tab.CHAMPIONS: N_("Champions"),
}


def standings_button() -> Button:
    return Button(_("Standings"), STANDINGS())


def place_line(place: model.DayPlace) -> str:
    fields = {"rank": grouped(place.placing.rank), "total": grouped(place.placing.total)}
    if not place.on_server and place.placing.total == 1:
        return _("Nobody else has finished yet.")
    if not place.on_server:
        return _("You are **#{rank}** of {total} everywhere.", **fields)
    return _("You are **#{rank}** of {total} here.", **fields)


def late_line(late: LateTry) -> str:
    if late.score is None:
        return _("This day's standings here are final. This game counts for your own stats.")
    return _(
        "The day ended here with you on **{score}**. The rest counts for your own stats.",
        score=late.score,
    )


def name_shown(name: str | None) -> str:
    """A place in a table that is final outlasts its player's data."""
    return _("(deleted)") if name is None else name


def day_button(day: Day) -> Button:
    return Button(_("Standings"), STANDINGS_OF_DAY(day))


def cleared_legend() -> str:
    # Translators: it marks whoever cleared the pyramid, at once or in a second chance.
    return _("✓ 28 of 28")


def scope(window: model.ScoringWindow | None) -> str:
    """The line that says which dates a table covers."""
    if window is None:
        return _("Puzzle ratings, after about 25 puzzles")
    match window.unit:
        case model.Unit.DAY:
            return daily_title(window.first)
        case model.Unit.WEEK:
            return ngettext(
                "Best day from {date}",
                "Best {count} days from {date}",
                window.best_of,
                date=short_date(date_of(window.first)),
            )
        case model.Unit.MONTH:
            return ngettext(
                "Best day of {month}",
                "Best {count} days of {month}",
                window.best_of,
                month=month_name(date_of(window.first)),
            )
        case model.Unit.ALL_TIME:
            return _("Every daily, added up")


def _stars(perfect: int) -> str:
    if perfect > 1:
        return f" ⭐{perfect}"
    return " ⭐" if perfect else ""


def _is_on_page(board: model.Leaderboard) -> bool:
    return any(board.own and row.player == board.own.player for row in board.rows or ())


def table_row(row: model.Standing, own: model.Standing | None, mark: str = "") -> TableRow:
    name = escape(name_shown(row.name))
    who = _("**{name}** (you)", name=name) if own and row.player == own.player else name
    return TableRow(rank=row.rank, score=row.score, who=who + mark + _stars(row.perfect))


def _mark(board: model.Leaderboard, player: int) -> str:
    return " 🏆" * (player in board.champions) + " ✓" * (player in board.cleared)


def _table(board: model.Leaderboard, rows: tuple[model.Standing, ...]) -> list[str]:
    below = [board.own] if board.own and not _is_on_page(board) else []
    lines = score_table(
        [table_row(row, board.own, _mark(board, row.player)) for row in (*rows, *below)],
        _("Place · rating") if board.tab is model.Tab.PUZZLES else None,
    )
    if below:
        lines.insert(-1, SPACER)
    return lines


def tab_menu(chosen: model.Tab | None, *, has_division: bool, on_server: bool = True) -> Menu:
    is_offered = {model.Tab.DIVISION: has_division, model.Tab.CHAMPIONS: on_server}
    options = {
        str(tab.value): _(label) for tab, label in _MENU.items() if is_offered.get(tab, True)
    }
    if chosen is None:
        return Menu(custom_id=CHOOSE_TAB(), options=options, chosen="", prompt=_("Other tables"))
    return Menu(custom_id=CHOOSE_TAB(), options=options, chosen=str(chosen.value))


def menu_and_pages(board: model.Leaderboard, *, has_division: bool) -> list[list[Control]]:
    menu = tab_menu(board.tab, has_division=has_division, on_server=board.rows is not None)
    if board.pages == 1:
        return [[menu]]
    if board.tab is None:
        assert board.window
        turn, own_page = (
            partial(PAGE_OF_DAY, board.window.first),
            OWN_PAGE_OF_DAY(board.window.first),
        )
    else:
        turn, own_page = partial(PAGE, board.tab), OWN_PAGE(board.tab)
    turns = page_buttons(board.page, board.pages, lambda page, _which: turn(page))
    if board.own:
        turns.append(Button(_("My place"), own_page, enabled=not _is_on_page(board)))
    return [[menu], [*turns]]


def _invitation(board: model.Leaderboard) -> list[list[Control]]:
    """The way into this table, for a viewer who is not in it."""
    if not board.invites:
        return []
    return [[puzzle_button() if board.tab is model.Tab.PUZZLES else daily_button()]]


def footer(board: model.Leaderboard, *legend: str | bool) -> str:
    has_stars = any(row.perfect for row in (*(board.rows or ()), board.own) if row)
    return join_labels(
        board.pages > 1 and _("Page {page} of {pages}", page=board.page + 1, pages=board.pages),
        ngettext("{count} player", "{count} players", board.players),
        *legend,
        has_stars and _("⭐ perfect game"),
    )


def leaderboard(board: model.Leaderboard, *, has_division: bool = False) -> Message:
    own = board.own
    lines = [scope(board.window)]
    if board.rows:
        lines += _table(board, board.rows)
    elif own and board.players == 1:
        lines.append(
            _("Only you have a score so far: **{score}**", score=own.score) + _stars(own.perfect)
        )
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
    page = embed(join_labels(_("Standings"), board.tab is not None and _(_MENU[board.tab])), lines)
    if board.players:
        champion = bool(board.champions) and _("🏆 champion")
        page.set_footer(text=footer(board, champion, bool(board.cleared) and cleared_legend()))
    rows = menu_and_pages(board, has_division=has_division) + _invitation(board)
    return Message(embed=page, rows=rows)
