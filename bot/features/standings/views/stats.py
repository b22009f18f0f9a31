from bot.engine.scoring import is_winning
from bot.features.puzzle.views import record as puzzles
from bot.features.race.views import wording as races
from bot.features.standings.model import ModeTotals, Played, Stats
from bot.game.days import date_of
from bot.game.views.terms import MODES, dotted, percent
from bot.platform.discord.messages import Message, Upload, embed
from bot.text.formats import in_order, short_date
from bot.text.language import _, ngettext
from bot.text.names import escape


def shares(stats: Stats) -> list[tuple[float, bool] | None]:
    played = {
        d.day: (d.score / d.best if d.best else 1, is_winning(d.score)) for d in stats.dailies
    }
    return [played.get(day) for day in stats.days]


def _result(daily: Played) -> str:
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
    return dotted(
        ngettext("{count} game", "{count} games", totals.games),
        ngettext("{count} won", "{count} won", totals.wins),
        ngettext("{count} perfect", "{count} perfect", totals.perfect),
    )


def report(stats: Stats, name: str, chart: bytes) -> Message:
    lines = [
        _("For **{name}**", name=escape(name)),
        _("Streak **{current}** · longest **{longest}**", **stats.streak._asdict()),
    ]
    if unaided := [totals for totals in stats.totals if not totals.assisted]:
        score, run = max(t.best_score for t in unaided), max(t.longest_run for t in unaided)
        lines.append(_("Best score **{score}** · longest run **{run}**", score=score, run=run))
    if not stats.totals:
        lines.append(_("No finished games yet."))
    page = embed(_("Stats"), lines)
    for totals in stats.totals:
        heading = in_order([_(MODES[totals.mode]), *[_("assisted")] * totals.assisted])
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
        caption = dotted(caption, _("below, the puzzle rating"))
        alt_text = " ".join([alt_text, puzzles.alt_text(stats.puzzles)])
    page.set_image(url="attachment://dailies.png").set_footer(text=caption)
    return Message(embed=page, upload=Upload("dailies.png", chart, alt_text))
