"""The first page of stats."""

import math
from dataclasses import replace

from discord import ButtonStyle

from bot.features.puzzle.views.record import rating_line
from bot.features.race.views import wording as races
from bot.features.standings.settled.views import honours_lines
from bot.features.stats.game_list.views import RECORD, games_button
from bot.features.stats.look_ahead import views as look_ahead
from bot.features.stats.model import MOST_RESCUES, NotListedHere, Overview, Page, Subject
from bot.features.stats.views.controls import counts, message, play_button
from bot.game.model import Style
from bot.game.views.styles import STYLES
from bot.game.views.terms import MODES, join_labels
from bot.platform.discord.messages import Button, Message
from bot.text.formats import in_order
from bot.text.language import _, grouped, ngettext

_LONGEST_BAR = 12


def _records(stats: Overview) -> list[str]:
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


def _rescues(stats: Overview, style: Style) -> list[str]:
    """Unassisted games by how many rescues it took to clear them. A win took none."""
    if not stats.rescues:
        return []
    games = {0: sum(totals.wins for totals in stats.totals if not totals.assisted)}
    games |= {taken: stats.rescues.get(taken, 0) for taken in range(1, MOST_RESCUES + 1)}
    lines = [_("**Rescues to clear the pyramid**")]
    for taken, count in games.items():
        label = f"{taken}{'+' * (taken == MOST_RESCUES)}"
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


def _games(stats: Overview) -> list[str]:
    lines = [] if stats.totals else [_("No finished games yet.")]
    for totals in stats.totals:
        mode = _(MODES[totals.mode])
        heading = in_order([mode, _("assisted")]) if totals.assisted else mode
        lines += [
            f"**{heading}**",
            counts(totals.games, totals.wins, totals.perfect, totals.unfinished),
        ]
    if stats.races.races:
        lines.append(f"🏁 {races.summary(stats.races)}")
    if stats.puzzles:
        lines.append(join_labels(f"🧩 {_('Puzzles')}", rating_line(stats.puzzles.rating)))
    return lines


def _own_buttons(stats: Overview) -> list[list[Button]]:
    if not stats.totals:
        return [[play_button()]]
    games = {_("Best score"): stats.best_score_game, _("Longest run"): stats.longest_run_game}
    records = [
        Button(label, RECORD(game, which))
        for which, (label, game) in enumerate(games.items())
        if game is not None
    ]
    return [records, [replace(games_button(), style=ButtonStyle.primary)]]


def overview(subject: Subject, stats: Overview, style: Style) -> Message:
    lines = honours_lines(stats.honours) + _records(stats)
    caveat = None
    if stats.look_ahead:
        lines.append(look_ahead.summary(stats.look_ahead, own=subject.is_viewer))
        caveat = look_ahead.caveat()
    rows = _own_buttons(stats) if subject.is_viewer else []
    return message(
        subject, Page.OVERVIEW, lines + _games(stats) + _rescues(stats, style), rows, caveat
    )


def refusal(error: Exception) -> str | None:
    if isinstance(error, NotListedHere):
        return _("You can see someone's stats only on a server where they are in the standings.")
    return None
