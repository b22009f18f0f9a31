from bot.engine.scoring import is_winning
from bot.features.daily.model import Try
from bot.features.standings.model import ModeTotals, Stats
from bot.features.standings.views.chart import Mark
from bot.game.days import date_of
from bot.game.views.terms import MODES, dotted
from bot.platform.discord.messages import Message, Upload, embed
from bot.text.formats import in_order, short_date
from bot.text.language import N_, _, ngettext
from bot.text.names import escape

_RESULTS = {
    Mark.PERFECT: N_("{date} perfect"),
    Mark.WON: N_("{date} won"),
    Mark.PLAYED: N_("{date} played"),
}


def _mark(tried: Try) -> Mark:
    if tried.perfect:
        return Mark.PERFECT
    return Mark.WON if is_winning(tried.score or 0) else Mark.PLAYED


def marks(stats: Stats) -> list[Mark | None]:
    played = {tried.day: _mark(tried) for tried in stats.tries}
    return [played.get(day) for day in range(stats.first_day, stats.today + 1)]


def _alt_text(stats: Stats) -> str:
    since = short_date(date_of(stats.first_day))
    results = [_(_RESULTS[_mark(t)], date=short_date(date_of(t.day))) for t in stats.tries]
    if not results:
        return _("Calendar of dailies since {date}: none played.", date=since)
    return _("Calendar of dailies since {date}: {results}.", date=since, results=in_order(results))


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
    page.set_image(url="attachment://dailies.png").set_footer(
        text=_("★ perfect · ✓ won · ○ played")
    )
    return Message(embed=page, upload=Upload("dailies.png", chart, _alt_text(stats)))
