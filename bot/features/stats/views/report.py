"""The stats message."""

from functools import partial

from bot.engine.scoring import is_winning
from bot.features.daily.model import DailyResult
from bot.features.puzzle.views import record as puzzles
from bot.features.race.views import wording as races
from bot.features.stats.model import ModeTotals, Stats
from bot.features.stats.views.chart import Bar, stats_chart
from bot.game.days import date_of
from bot.game.views.terms import MODES, join_labels, percent
from bot.platform.discord.messages import Message, Picture, embed
from bot.text.formats import in_order, short_date
from bot.text.language import _, ngettext
from bot.text.names import escape


def chart_bars(stats: Stats) -> list[Bar | None]:
    """A bar for each date on the chart, or None where the daily was not played."""
    bars = {
        daily.day: Bar(
            share=daily.score / daily.best if daily.best else 1, won=is_winning(daily.score)
        )
        for daily in stats.dailies
    }
    return [bars.get(day) for day in stats.days]


def _result(daily: DailyResult) -> str:
    date = short_date(date_of(daily.day))
    if daily.score == daily.best:
        return _("{date} perfect", date=date)
    return _("{date} {percent}%", date=date, percent=percent(daily.score, daily.best))


def _alt_text(stats: Stats) -> str:
    if not stats.dailies:
        return _("Chart of the latest dailies: none played.")
    results = in_order(map(_result, stats.dailies))
    return _(
        "Chart of the latest dailies, as shares of the best score: {results}.", results=results
    )


def _counts(totals: ModeTotals) -> str:
    return join_labels(
        ngettext("{count} game", "{count} games", totals.games),
        ngettext("{count} won", "{count} won", totals.wins),
        ngettext("{count} perfect", "{count} perfect", totals.perfect),
    )


def _chart(stats: Stats) -> Picture:
    ratings = stats.puzzles.history if stats.puzzles else []
    alt_texts = [_alt_text(stats), *([puzzles.alt_text(stats.puzzles)] if stats.puzzles else [])]
    draw = partial(stats_chart, chart_bars(stats), ratings)
    return Picture(filename="dailies.png", draw=draw, alt_text=" ".join(alt_texts))


def report(stats: Stats, name: str, *, may_attach: bool) -> Message:
    lines = [
        _("For **{name}**", name=escape(name)),
        _(
            "Streak **{current}** · longest **{longest}**",
            current=stats.streak.current,
            longest=stats.streak.longest,
        ),
    ]
    if unaided := [totals for totals in stats.totals if not totals.assisted]:
        score = max(t.best_score for t in unaided)
        run = max(t.longest_run for t in unaided)
        lines.append(_("Best score **{score}** · longest run **{run}**", score=score, run=run))
    if not stats.totals:
        lines.append(_("No finished games yet."))
    for totals in stats.totals:
        mode = _(MODES[totals.mode])
        heading = in_order([mode, _("assisted")]) if totals.assisted else mode
        lines.append(f"**{heading}** {_counts(totals)}")
    if stats.races.races:
        lines.append(races.summary(stats.races))
    if stats.puzzles:
        lines += puzzles.summary(stats.puzzles)
    page = embed(_("Stats"), lines)
    if not may_attach:
        return Message(embed=page)
    caption = ngettext(
        "Share of the best score, last daily",
        "Share of the best score, last {count} dailies",
        len(stats.days),
    )
    page.set_footer(
        text=join_labels(caption, bool(stats.puzzles) and _("below, the puzzle rating"))
    )
    return Message(embed=page, picture=_chart(stats))
