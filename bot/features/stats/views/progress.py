"""The pages of stats that have a chart: dailies, practice and puzzles."""

import math
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from discord import ButtonStyle

from bot.features.daily.views import daily_button
from bot.features.puzzle.model import PuzzleRecord
from bot.features.puzzle.views import record as puzzles
from bot.features.puzzle.views.invitations import practise_button, puzzle_button
from bot.features.stats.model import Page, Results, Span, Subject, mean_cards, mean_share
from bot.features.stats.views.chart import Bar, cards_chart, rating_chart
from bot.features.stats.views.controls import counts, message, play_button, span_buttons
from bot.game.days import Day, date_of, today
from bot.game.views.terms import join_labels
from bot.platform.discord.messages import Message, Picture
from bot.text.formats import in_figures, in_order
from bot.text.language import _, ngettext

_MOST_BARS = 31


def _days_in_a_bar(results: Results) -> int:
    return math.ceil(len(results.days) / _MOST_BARS)


def chart_bars(results: Results) -> list[Bar | None]:
    """A bar for each day, or over a long span for every few days. The last ends on the last day."""
    step = _days_in_a_bar(results)
    by_age = defaultdict(list)
    for each in results.played:
        by_age[(results.days[-1] - each.day) // step].append(each)
    bars: list[Bar | None] = [None] * math.ceil(len(results.days) / step)
    for age, played in by_age.items():
        is_one_game = step == 1 and played[0].games == 1
        if (cards := mean_cards(played)) is not None:
            bars[-1 - age] = Bar(
                cards=cards,
                perfect=all(each.perfect == each.games for each in played),
                won=bool(played[0].wins) if is_one_game else None,
            )
    return bars


def _percent(share: float) -> int:
    """Rounded down, so that 100 always means perfect."""
    return math.floor(round(100 * share, 6))


def _axis(days: range, now: Day) -> list[str]:
    return [in_figures(date_of(day), date_of(now)) for day in (days[0], days[-1])]


def _scores_picture(results: Results) -> Picture:
    bars = chart_bars(results)
    cards = in_order(str(math.floor(bar.cards)) for bar in bars if bar)
    alt_text = _("Chart of cards cleared, the oldest first: {results}.", results=cards)
    return Picture(
        filename="scores.png",
        draw=partial(cards_chart, bars, *_axis(results.days, results.days[-1])),
        alt_text=alt_text,
    )


def scores(
    subject: Subject, page: Page, span: Span, results: Results, *, may_attach: bool
) -> Message:
    """The page of dailies, or of practice games."""
    if not results.ever_played:
        is_dailies = page is Page.DAILIES
        line = _("No dailies yet.") if is_dailies else _("No unassisted practice games yet.")
        invitation = daily_button() if is_dailies else play_button()
        return message(subject, page, [line], [[invitation]] if subject.is_viewer else [])
    rows = [span_buttons(subject, page, span)]
    if not (played := results.played):
        return message(subject, page, [_("Nothing in these days.")], rows)
    lines = [
        counts(
            games=sum(each.games for each in played),
            wins=sum(each.wins for each in played),
            perfect=sum(each.perfect for each in played),
            unfinished=results.unfinished,
        ),
        _("On average **{percent}%** of the best score", percent=_percent(mean_share(played))),
    ]
    if (cards := mean_cards(played)) is not None:
        lines.insert(0, _("On average **{cards} of 28** cards cleared", cards=math.floor(cards)))
    only_unassisted = page is Page.PRACTICE and _("unassisted games only")
    if not may_attach:
        return message(subject, page, lines, rows, only_unassisted or None)
    scale = ngettext("{count} day to a bar", "{count} days to a bar", _days_in_a_bar(results))
    shown = message(subject, page, lines, rows, join_labels(scale, only_unassisted))
    return replace(shown, picture=_scores_picture(results))


def puzzle_rating(
    subject: Subject,
    span: Span,
    record: PuzzleRecord | None,
    zone: str,
    now: Day,
    *,
    may_attach: bool,
) -> Message:
    if record is None:
        invitation = replace(puzzle_button(), style=ButtonStyle.primary)
        rows = [[invitation]] if subject.is_viewer else []
        return message(subject, Page.PUZZLES, [_("No rated puzzles yet.")], rows)
    rows = [span_buttons(subject, Page.PUZZLES, span)]
    if record.weakest and subject.is_viewer:
        rows.append([practise_button(record.weakest)])
    shown = message(subject, Page.PUZZLES, puzzles.summary(record), rows)
    if not (may_attach and record.history):
        return shown
    first, last = (today(datetime.fromtimestamp(record.rated_at[at], UTC), zone) for at in (0, -1))
    draw = partial(rating_chart, record.history, *_axis(range(first, last + 1), now))
    picture = Picture(filename="rating.png", draw=draw, alt_text=puzzles.alt_text(record))
    return replace(shown, picture=picture)
