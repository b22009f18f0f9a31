"""The pages of stats: the overview, and the charts of dailies, practice and puzzles."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from discord import ButtonStyle

from bot.features.daily.views import daily_button
from bot.features.practice import PLAY
from bot.features.puzzle import views as puzzle_views
from bot.features.puzzle.model import PuzzleRecord
from bot.features.puzzle.views import practise_button, puzzle_button, rating_line
from bot.features.race import views as race_views
from bot.features.standings.settled.views import honours_lines
from bot.features.stats import look_ahead, model
from bot.features.stats.chart import Bar, cards_chart, rating_chart
from bot.features.stats.game_list import RECORD, games_button
from bot.game.days import Day, date_of, today
from bot.game.model import Style
from bot.game.views.styles import STYLES
from bot.game.views.terms import MODES, join_labels
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Menu, Message, Picture, embed
from bot.text.formats import in_figures, in_order
from bot.text.language import N_, _, grouped, ngettext, pgettext
from bot.text.names import escape

STATS = Action("stats", private_reply=True)

CHOOSE_PAGE = Action("statspage", "player")  # a menu
SPAN = Action("statsspan", "player", "page", "days")


_PAGES = {
    model.Page.OVERVIEW: N_("Overview"),
    model.Page.DAILIES: N_("Dailies"),
    model.Page.PRACTICE: N_("Practice"),
    model.Page.PUZZLES: N_("Puzzles"),
}


def counts(games: int, wins: int, perfect: int, unfinished: int = 0) -> str:
    return join_labels(
        ngettext("{count} game", "{count} games", games + unfinished),
        ngettext("{count} won", "{count} won", wins),
        perfect > 0 and ngettext("{count} perfect", "{count} perfect", perfect),
        unfinished > 0 and ngettext("{count} unfinished", "{count} unfinished", unfinished),
    )


def play_button() -> Button:
    return Button(_("Play"), PLAY(), style=ButtonStyle.primary)


def span_buttons(subject: model.Subject, page: model.Page, shown: model.Span) -> list[Button]:
    return [
        Button(
            ngettext("{count} day", "{count} days", span)
            if span
            else pgettext("a short button", "All time"),
            SPAN(subject.id, page, span),
            enabled=span is not shown,
        )
        for span in model.Span
    ]


def message(
    subject: model.Subject,
    page: model.Page,
    lines: Sequence[str],
    rows: Sequence[Sequence[Button]],
    footer: str | None = None,
) -> Message:
    options = {str(each.value): _(label) for each, label in _PAGES.items()}
    menu = Menu(custom_id=CHOOSE_PAGE(subject.id), options=options, chosen=str(page.value))
    whose = [] if subject.is_viewer else [_("For **{name}**", name=escape(subject.name))]
    text = embed(_("Stats"), [*whose, *lines])
    return Message(embed=text.set_footer(text=footer), rows=[[menu], *filter(None, rows)])


_LONGEST_BAR = 12


def _records(stats: model.Overview) -> list[str]:
    streak = stats.streak
    lines = []
    if streak.longest:
        line = _(
            "Streak **{current}** · longest **{longest}**",
            current=streak.current,
            longest=streak.longest,
        )
        lines.append(line)
    if unassisted := [totals for totals in stats.totals if totals.games and not totals.assisted]:
        score = max(totals.best_score for totals in unassisted)
        run = max(totals.longest_run for totals in unassisted)
        lines.append(_("Best score **{score}** · longest run **{run}**", score=score, run=run))
    return lines


def _rescues(stats: model.Overview, style: Style) -> list[str]:
    """Unassisted games by how many rescues it took to clear them. A win took none."""
    if not stats.rescues:
        return []
    games = {0: sum(totals.wins for totals in stats.totals if not totals.assisted)}
    games |= {taken: stats.rescues.get(taken, 0) for taken in range(1, max(stats.rescues) + 1)}
    lines = [_("**Rescues to clear the pyramid**")]
    for taken, count in games.items():
        label = f"{taken}{'+' * (taken == model.MOST_RESCUES)}"
        if STYLES[style].is_read_aloud:
            lines.append(
                ngettext(
                    "{count} game took {rescues}.",
                    "{count} games took {rescues}.",
                    count,
                    rescues=label,
                )
            )
        else:
            bar = "█" * math.ceil(_LONGEST_BAR * count / max(games.values()))
            lines.append(f"`{label:<2} {bar:░<{_LONGEST_BAR}}` {grouped(count)}")
    return lines


def _games(stats: model.Overview) -> list[str]:
    lines = [] if stats.totals else [_("No finished games yet.")]
    by_heading = defaultdict(list)
    for totals in stats.totals:
        by_heading[_("Assisted") if totals.assisted else _(MODES[totals.mode])].append(totals)
    for heading, summed in by_heading.items():
        figures = counts(
            sum(each.games for each in summed),
            sum(each.wins for each in summed),
            sum(each.perfect for each in summed),
            sum(each.unfinished for each in summed),
        )
        lines += [f"**{heading}**", figures]
    if stats.races.races:
        lines.append(f"🏁 {race_views.summary(stats.races)}")
    if stats.puzzles:
        lines.append(join_labels(f"🧩 {_('Puzzles')}", rating_line(stats.puzzles.rating)))
    return lines


def _own_buttons(stats: model.Overview) -> list[list[Button]]:
    if not stats.totals:
        return [[play_button()]]
    games = {_("Best score"): stats.best_score_game, _("Longest run"): stats.longest_run_game}
    records = [
        Button(label, RECORD(game, which))
        for which, (label, game) in enumerate(games.items())
        if game is not None
    ]
    return [records, [replace(games_button(), style=ButtonStyle.primary)]]


def overview(subject: model.Subject, stats: model.Overview, style: Style) -> Message:
    lines = honours_lines(stats.honours) + _records(stats)
    caveat = None
    if stats.look_ahead:
        lines.append(look_ahead.summary(stats.look_ahead, own=subject.is_viewer))
        caveat = look_ahead.caveat()
    rows = _own_buttons(stats) if subject.is_viewer else []
    return message(
        subject, model.Page.OVERVIEW, lines + _games(stats) + _rescues(stats, style), rows, caveat
    )


def refusal(error: Exception) -> str | None:
    if isinstance(error, model.NotListedHere):
        return _("You can see someone's stats only on a server where they are in the standings.")
    return None


_MOST_BARS = 31


def _days_in_a_bar(results: model.Results) -> int:
    return math.ceil(len(results.days) / _MOST_BARS)


def chart_bars(results: model.Results) -> list[Bar | None]:
    """A bar for each day, or over a long span for every few days. The last ends on the last day."""
    step = _days_in_a_bar(results)
    by_age = defaultdict(list)
    for each in results.played:
        by_age[(results.days[-1] - each.day) // step].append(each)
    bars: list[Bar | None] = [None] * math.ceil(len(results.days) / step)
    for age, played in by_age.items():
        is_one_game = step == 1 and played[0].games == 1
        if (cards := model.mean_cards(played)) is not None:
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


def _scores_picture(results: model.Results) -> Picture:
    bars = chart_bars(results)
    cards = in_order(str(math.floor(bar.cards)) for bar in bars if bar)
    alt_text = _("Chart of cards cleared, the oldest first: {results}.", results=cards)
    return Picture(
        filename="scores.png",
        draw=partial(cards_chart, bars, *_axis(results.days, results.days[-1])),
        alt_text=alt_text,
    )


def scores(
    subject: model.Subject,
    page: model.Page,
    span: model.Span,
    results: model.Results,
    *,
    may_attach: bool,
) -> Message:
    """The page of dailies, or of practice games."""
    if not results.ever_played:
        is_dailies = page is model.Page.DAILIES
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
        _(
            "On average **{percent}%** of the best score",
            percent=_percent(model.mean_share(played)),
        ),
    ]
    if (cards := model.mean_cards(played)) is not None:
        lines.insert(0, _("On average **{cards} of 28** cards cleared", cards=math.floor(cards)))
    only_unassisted = page is model.Page.PRACTICE and _("unassisted games only")
    if not may_attach:
        return message(subject, page, lines, rows, only_unassisted or None)
    scale = ngettext("{count} day to a bar", "{count} days to a bar", _days_in_a_bar(results))
    shown = message(subject, page, lines, rows, join_labels(scale, only_unassisted))
    return replace(shown, picture=_scores_picture(results))


def puzzle_rating(
    subject: model.Subject,
    span: model.Span,
    record: PuzzleRecord | None,
    zone: str,
    now: Day,
    *,
    may_attach: bool,
) -> Message:
    if record is None:
        invitation = replace(puzzle_button(), style=ButtonStyle.primary)
        rows = [[invitation]] if subject.is_viewer else []
        return message(subject, model.Page.PUZZLES, [_("No rated puzzles yet.")], rows)
    rows = [span_buttons(subject, model.Page.PUZZLES, span)]
    if record.weakest and subject.is_viewer:
        rows.append([practise_button(record.weakest)])
    shown = message(subject, model.Page.PUZZLES, puzzle_views.summary(record), rows)
    if not (may_attach and record.history):
        return shown
    first, last = (today(datetime.fromtimestamp(record.rated_at[at], UTC), zone) for at in (0, -1))
    draw = partial(rating_chart, record.history, *_axis(range(first, last + 1), now))
    picture = Picture(filename="rating.png", draw=draw, alt_text=puzzle_views.alt_text(record))
    return replace(shown, picture=picture)
