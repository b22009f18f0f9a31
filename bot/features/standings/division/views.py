"""A division's table, its lines on the daily, and the list of winners."""

from functools import partial
from itertools import groupby

from bot.features.standings import views as standings
from bot.features.standings.division import model
from bot.features.standings.model import PAGE, Tab
from bot.game.days import Day
from bot.game.views.controls import page_buttons
from bot.game.views.terms import join_labels, points, score_table
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import GOLD, Button, Message, countdown, embed
from bot.text.language import N_, _, ngettext
from bot.text.names import first_few

WINNERS = Action("winners", "week", private_reply=True)
WINNERS_PAGE = Action("winnerspage", "week", "page", "which button")


# Translators: the five tiers of divisions, from the lowest.
_TIERS = (N_("Bronze"), N_("Silver"), N_("Gold"), N_("Platinum"), N_("Diamond"))
_NAMES_IN_A_TIE = 2


def tier_name(tier: int) -> str:
    return _(_TIERS[tier])


def _name(division: model.Division) -> str:
    # A letter or a bare number would read as a rank within the tier.
    return _("{tier}, division {number}", tier=tier_name(division.tier), number=division.number)


def _with_lines(found: model.DivisionTable, rows: list[str]) -> list[str]:
    """A page's rows, with the lines for promotion and relegation where they fall on it."""
    first = found.board.page * PAGE
    tier = found.division.tier
    lines = []
    for index, row in enumerate(rows, first):
        if index in found.moves.down and index in (found.moves.down.start, first):
            lines.append(_("🔻 *Those below go down to {tier}*", tier=tier_name(tier - 1)))
        lines.append(row)
        if found.moves.up and index == found.moves.up[-1]:
            lines.append(_("🔼 *Those above go up to {tier}*", tier=tier_name(tier + 1)))
    return lines


def _what_it_takes(found: model.DivisionTable) -> list[str]:
    if (needed := found.points_needed) is None:
        return []
    if found.own_index in found.moves.down:
        return [
            ngettext(
                "**{count}** more point to stay up",
                "**{count}** more points to stay up",
                needed,
                count=needed,
            )
        ]
    return [
        ngettext(
            "**{count}** more point to go up",
            "**{count}** more points to go up",
            needed,
            count=needed,
        )
    ]


def table(found: model.DivisionTable) -> Message:
    board = found.board
    heading, *rows = score_table([standings.table_row(row, board.own) for row in board.rows or ()])
    lines = [
        *_what_it_takes(found),
        *([] if found.moves.places else [_("This is the top tier, so nobody goes up.")]),
        _("The week ends {when}.", when=countdown(found.ends_at)),
        heading,
        *_with_lines(found, rows),
    ]
    tie = _("Your best 5 days count. A tie goes to whoever got there first.")
    page = embed(_name(found.division), lines).set_footer(
        text=join_labels(standings.footer(board), tie)
    )
    return Message(embed=page, rows=standings.menu_and_pages(board, has_division=True))


def place_line(found: model.DivisionTable) -> str:
    """The end screen's line about the player's division."""
    assert found.board.own
    line = _(
        "{tier}, this week: **#{rank}** of {total}",
        tier=tier_name(found.division.tier),
        rank=found.board.own.rank,
        total=found.board.players,
    )
    if found.own_index in found.moves.up:
        return f"{line} 🔼"
    return f"{line} 🔻" if found.own_index in found.moves.down else line


def _move(ended: model.LastWeek) -> str:
    fields = {"rank": ended.rank, "tier": tier_name(ended.new_tier)}
    if ended.new_tier > ended.tier:
        return _("🔼 **#{rank}** last week: up to **{tier}**!", **fields)
    if ended.new_tier < ended.tier:
        return _("🔻 **#{rank}** last week: down to **{tier}**.", **fields)
    return _("**#{rank}** last week: you stay in **{tier}**.", **fields)


def how_it_ended(ended: model.LastWeek) -> list[str]:
    paused = _("Divisions go on once more people play.")
    return [_move(ended), paused] if ended.is_paused else [_move(ended)]


def winners_button(week: Day) -> Button:
    return Button(_("Division winners"), WINNERS(week))


def winners(found: model.WinnersPage) -> Message:
    lines = [standings.scope(Tab.DIVISION.window(found.week))]
    for tier, of_tier in groupby(found.winners, lambda each: each.division.tier):
        lines.append(f"**{tier_name(tier)}**")
        lines += [
            join_labels(first_few(each.names, _NAMES_IN_A_TIE), points(each.total))
            for each in of_tier
        ]
    page = embed(_("Division winners"), lines, GOLD)
    if found.pages == 1:
        return Message(embed=page)
    page.set_footer(text=_("Page {page} of {pages}", page=found.page + 1, pages=found.pages))
    turns = page_buttons(found.page, found.pages, partial(WINNERS_PAGE, found.week))
    return Message(embed=page, rows=[turns])


def refusal(error: Exception) -> str | None:
    if isinstance(error, model.WinnersGone):
        return _("Only last week's division winners are kept.")
    return None
