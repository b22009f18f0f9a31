"""The stats message."""

from bot.engine.scoring import is_winning
from bot.features.daily.model import DailyResult
from bot.features.puzzle.views import record as puzzles
from bot.features.race.views import wording as races
from bot.features.stats.model import ModeTotals, Stats
from bot.features.stats.views.chart import Bar
from bot.game.days import date_of
from bot.game.views.terms import MODES, join_labels, percent
from bot.platform.discord.messages import Message, Upload, embed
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


def report(stats: Stats, name: str, chart: bytes) -> Message:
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
    page = embed(_("Stats"), lines)
    for totals in stats.totals:
        mode = _(MODES[totals.mode])
        heading = in_order([mode, _("assisted")]) if totals.assisted else mode
        page.add_field(name=heading, value=_counts(totals), inline=False)
    caption = ngettext(
        "Share of the best score, last daily",
        "Share of the best score, last {count} dailies",
        len(stats.days),
    )
    if stats.races.races:
        page.add_field(name=_("Races"), value=races.summary(stats.races), inline=False)
    alt_text = _alt_text(stats)
    if stats.puzzles:
        summary = "\n".join(puzzles.summary(stats.puzzles))
        page.add_field(name=_("Puzzles"), value=summary, inline=False)
        caption = join_labels(caption, _("below, the puzzle rating"))
        alt_text = " ".join([alt_text, puzzles.alt_text(stats.puzzles)])
    page.set_image(url="attachment://dailies.png").set_footer(text=caption)
    return Message(embed=page, upload=Upload(filename="dailies.png", data=chart, alt_text=alt_text))
