"""The leaderboard."""

import discord

from bot.service.calendar import date_of
from bot.service.standings import Leaderboard, Period
from bot.store.standings import Span, Standing
from bot.ui.board import DAILY_BUTTON
from bot.ui.custom_ids import Action, custom_id
from bot.ui.names import escape
from bot.ui.replies import BLURPLE, SPACER, Button, Menu, Message
from bot.ui.words import counted, daily_title, day_text

_PERIODS = {
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL_TIME: "All time",
}


def _scope(board: Leaderboard) -> str:
    span, first, _, best = board.stretch
    match span:
        case Span.DAY:
            return daily_title(first)
        case Span.WEEK:
            return f"Best {best} days since {day_text(first)}"
        case Span.MONTH:
            return f"Best {best} days of {date_of(first):%B}"
        case Span.ALL:
            return "Every daily, added up"


def _stars(perfect: int) -> str:
    return "" if not perfect else " ⭐" if perfect == 1 else f" ⭐{perfect}"


def ranked(rows: list[tuple[int, int, str]]) -> list[str]:
    """Rank and score as code: they line up, and markdown cannot renumber a tie as a list."""
    ranks, scores = (max((len(str(row[at])) for row in rows), default=0) for at in (0, 1))
    return [f"`{f'{rank}.':<{ranks + 1}} {score:>{scores}}` {rest}" for rank, score, rest in rows]


def _table(board: Leaderboard, rows: tuple[Standing, ...]) -> list[str]:
    below = [board.own] if board.own and board.own not in rows else []

    def who(row: Standing) -> str:
        name = f"**{escape(row.name)}** (you)" if row == board.own else escape(row.name)
        return name + _stars(row.perfect)

    lines = ranked([(row.rank, row.score, who(row)) for row in (*rows, *below)])
    if below:
        lines.insert(-1, SPACER)
    return lines


def leaderboard(board: Leaderboard) -> Message:
    own, lines = board.own, [_scope(board), SPACER]
    if board.rows:
        lines += _table(board, board.rows)
    elif own:
        lines.append(
            f"You are **#{own.rank:,}** of {counted(board.players, 'player')} everywhere, "
            f"with **{own.score}**{_stars(own.perfect)}"
        )
    if board.viewer_hidden:
        lines.append("*An admin has hidden you from this server's standings.*")
    elif not own:
        lines.append("*You have no score here.*" if board.players else "*No scores yet.*")
    embed = discord.Embed(
        title=f"Standings · {_PERIODS[board.period]}", description="\n".join(lines), colour=BLURPLE
    )
    paging = f"Page {board.page + 1} of {board.pages} · " if board.pages > 1 else ""
    if board.players:
        embed.set_footer(text=f"{paging}{counted(board.players, 'player')} · ⭐ perfect game")
    options = {str(period.value): label for period, label in _PERIODS.items()}
    rows: list[list[Button | Menu]] = [
        [Menu(custom_id(Action.PERIOD), options, str(board.period.value))]
    ]
    if board.pages > 1:
        turns = (
            ("Previous", max(board.page - 1, 0)),
            ("Next", min(board.page + 1, board.pages - 1)),
        )
        rows.append(
            [
                Button(
                    label, custom_id(Action.PAGE, board.period, page), enabled=page != board.page
                )
                for label, page in turns
            ]
        )
    if board.period is Period.TODAY and not own and not board.viewer_hidden:
        rows.append([DAILY_BUTTON])
    return Message(embed=embed, rows=rows)
