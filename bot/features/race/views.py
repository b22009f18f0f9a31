"""A race's post, table and boards. While it runs, the post and table show no card or number."""

import math
from datetime import UTC, datetime
from functools import partial

from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.race import model
from bot.features.race.model import Race, Racer, RaceRecord, RaceStandings
from bot.game.model import Board, Outcome
from bot.game.views import terms
from bot.game.views.board_parts import BoardPresentation, title_with_deal
from bot.game.views.captions import how_it_ended
from bot.game.views.controls import page_buttons
from bot.game.views.styles import Viewer
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, GOLD, SPACER, Button, Message, countdown, embed
from bot.text.language import N_, _, grouped, language_for, ngettext, using_language
from bot.text.names import escape, first_few

START = Action("newrace", guard_double_tap=True)
JOIN = Action("join", "race", guard_double_tap=True)
END = Action("endrace", "race", guard_double_tap=True)
# These two answer the question that End race asks an admin.
END_WITH_RESULTS = Action("racedone", "race", guard_double_tap=True)
VOID = Action("racevoid", "race", guard_double_tap=True)
KEEP_RACING = Action("keepracing")
REFRESH = Action("race", "race")
RESULT = Action("raceresult", "race", private_reply=True)
REVIEW = Action("racereview", "race", private_reply=True)
REMATCH = Action("rematch", "race", guard_double_tap=True)
STANDINGS = Action("field", "game", private_reply=True)
TABLE = Action("racetable", "race", private_reply=True)
TABLE_PAGE = Action("racepage", "race", "page", "which button")


def time_left(board: Board) -> list[str]:
    if not board.sealed_until:
        return []
    return [_("The race ends {when}.", when=countdown(board.sealed_until))]


def how_the_result_comes(standings: model.RaceStandings) -> list[str]:
    if standings.race.ended or not standings.have_all_finished:
        return []
    return [_("The result comes when time is up, or when the starter presses **End race**.")]


def _place(standings: model.RaceStandings, player: int) -> str:
    place = standings.place_of(player)
    if standings.race.cancelled:
        return _("An admin ended this race, so it has no winner.")
    if place is None:
        return _("*An admin has hidden you from this server's standings.*")
    fields = {"place": grouped(place), "total": grouped(len(standings.racers))}
    if not standings.race.ended:
        return _("**You are #{place} of {total} so far.**", **fields)
    if any(racer.won and racer.player == player for racer in standings.racers):
        return _("**You won the race!** 🎉")
    return _("**You came #{place} of {total}.**", **fields)


def headline(board: Board, standings: model.RaceStandings | None, player: int) -> list[str]:
    """The first lines of a racer's end screen. A race goes when its server removes the bot."""
    cleared = terms.cleared(PLACES - board.sight.cards_left)
    if board.outcome is Outcome.CLOSED and model.RACES in board.kind.counts_for:
        cleared = how_it_ended(board)
    return [_place(standings, player), cleared] if standings else [cleared]


PRESENTATION = BoardPresentation(
    title=lambda board: title_with_deal(_("Race"), board),
    opening=N_("**One try**, with no undo or hints. The faster wins a tie."),
)


def standings_button(viewer: Viewer, board: Board) -> Button:
    """A way to the race's standings, because its post has scrolled away by the end of a game."""
    return Button(_("Standings"), STANDINGS(board.game))


def summary(record: RaceRecord) -> str:
    return terms.join_labels(
        ngettext("{count} race", "{count} races", record.races),
        ngettext("{count} won", "{count} won", record.wins),
    )


def refusal(error: Exception) -> str | None:
    match error:
        case model.BadMinutes():
            return _("A race lasts from 1 to {most} minutes.", most=grouped(model.MOST_MINUTES))
        case model.RaceGone():
            return _("That race is gone. `/escalator-race` starts another.")
        case model.RaceOver():
            return _("That race is over. `/escalator-race` starts another.")
        case model.RaceUsed():
            return _("You have had your try at this race.")
        case model.NotTheStarter():
            return _("Only whoever started the race, or an admin, can end it early.")
        case model.StillRacing():
            return _("That has to wait until everyone has finished, or the time is up.")
        case model.DidNotRace():
            return _("You were not in this race, so you have no game to review.")
    return None


LISTED = 10
BLOCKS = 5
NAMED_WINNERS = 3
_REFRESH_BUTTON = 2  # after Previous and Next, so that its custom id differs from theirs


def join_button(race: int) -> Button:
    return Button(_("Join"), JOIN(race), style=ButtonStyle.primary)


def _message(race: Race, lines: list[str], rows: list[list[Button]]) -> Message:
    title, colour = (_("Race over"), GOLD) if race.ended else (_("Race"), BLURPLE)
    footer = terms.join_labels(_(terms.MODES[race.mode]), _(terms.DIFFICULTIES[race.difficulty]))
    if race.ended:  # its number is long, so it has a line of its own
        title = "\n".join([title, _("Deal #{number}", number=race.deal)])
    return Message(embed=embed(title, lines, colour).set_footer(text=footer), rows=rows)


def _unlisted(racers: list[Racer]) -> list[str]:
    more = len(racers) - LISTED
    return [ngettext("and {count} more", "and {count} more", more)] if more > 0 else []


def _row(racer: Racer, standings: RaceStandings, viewer: int | None) -> terms.TableRow:
    race = standings.race
    who = escape(racer.name)
    lane = ""
    if race.ended:
        minutes, seconds = divmod(race.milliseconds_taken(racer) // 1000, 60)
        tied = any(other.score == racer.score and other is not racer for other in standings.racers)
        star = " ⭐" * (racer.score == race.best)
        who = terms.join_labels(who + star, tied and f"{minutes}:{seconds:02}")
    else:
        full = racer.cleared * BLOCKS // PLACES
        lane = f" {'█' * full}{'░' * (BLOCKS - full)}"
        who = "🏁 " * racer.finished + who
    return terms.TableRow(
        rank=standings.place_of(racer.player) or 0,
        score=racer.score,
        lane=lane,
        who=who + " 👈" * (racer.player == viewer),
    )


def _rows(racers: list[Racer], standings: RaceStandings, viewer: int | None = None) -> list[str]:
    return terms.score_rows([_row(racer, standings, viewer) for racer in racers])


def _column_names(standings: RaceStandings) -> str:
    scores = [racer.score for racer in standings.racers]
    has_tie = len(set(scores)) < len(scores)
    last = (has_tie and _("time")) if standings.race.ended else _("cards cleared")
    names = terms.join_labels(_("Place · points"), last)
    return f"*{names}*"


def _running(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    ends = countdown(datetime.fromtimestamp(race.ends_at, UTC))
    lines = [_("One try each, and the best score wins. It ends {when}.", when=ends)]
    lines.append(_column_names(standings) if racers else SPACER)
    lines += [*_rows(racers[:LISTED], standings), *_unlisted(racers)]
    if racers:
        done = sum(racer.finished for racer in racers)
        lines.append(
            ngettext(
                "🏁 {done} of {count} finished",
                "🏁 {done} of {count} finished",
                len(racers),
                done=done,
            )
        )
        lines += how_the_result_comes(standings)
    else:
        lines.append(_("*Nobody has joined yet.*"))
    last = [join_button(race.id), Button(_("End race"), END(race.id))]
    # With no right to edit the post, the bot can change it only in answer to a press.
    above = [] if race.editable else [Button(_("Refresh"), REFRESH(race.id))]
    above += _table_button(standings)
    return _message(race, lines, [above, last] if above else [last])


def _headline(standings: RaceStandings) -> str:
    if standings.race.cancelled:
        return _("An admin ended this race, so it has no winner.")
    racers = standings.racers
    if winners := [racer.name for racer in racers if racer.won]:
        names = first_few(winners, NAMED_WINNERS)
        return ngettext("**{names}** wins!", "**{names}** win!", len(winners), names=names)
    if len(racers) == 1 and racers[0].place == 1:
        return _("No winner: that takes two racers.")
    return _("No winner.") if racers else _("Nobody raced.")


def _final(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    lines = [_headline(standings)]
    if racers:
        lines += [
            _column_names(standings),
            *_rows(racers[:LISTED], standings),
            *_unlisted(racers),
        ]
        lines += [SPACER, _("The best possible was **{best}**.", best=race.best)]
    # The final post replaces the live one with no warning, so harmless Review goes where Join was.
    harmless = [_review_button(standings), *_table_button(standings)]
    return _message(race, lines, [[_rematch_button(race), _result_button(standings)], harmless])


def _rematch_button(race: Race) -> Button:
    return Button(_("Rematch"), REMATCH(race.id), style=ButtonStyle.primary)


def _has_games(standings: RaceStandings) -> bool:
    return bool(standings.racers) or standings.race.cancelled


def _result_button(standings: RaceStandings) -> Button:
    """A racer's end screen was drawn while the race ran. This draws it as it is now."""
    return Button(_("Result"), RESULT(standings.race.id), enabled=_has_games(standings))


def _review_button(standings: RaceStandings) -> Button:
    return Button(_("Review"), REVIEW(standings.race.id), enabled=_has_games(standings))


def _table_button(standings: RaceStandings) -> list[Button]:
    """A way to the full table, if the post does not list everyone."""
    is_cut_short = len(standings.racers) > LISTED
    return [Button(_("Standings"), TABLE(standings.race.id))] if is_cut_short else []


def table(standings: RaceStandings, viewer: int, page: int = 0) -> Message:
    """One page of every racer, with the viewer's own row, in the viewer's own language."""
    race = standings.race
    racers = standings.racers
    pages = max(math.ceil(len(racers) / LISTED), 1)
    page = min(page, pages - 1)
    listed = racers[page * LISTED :][:LISTED]
    if race.ended:
        lines = [_headline(standings)]
    else:
        lines = [
            _("The race ends {when}.", when=countdown(datetime.fromtimestamp(race.ends_at, UTC)))
        ]
    own = [racer for racer in racers if racer.player == viewer and racer not in listed]
    for group in filter(None, (listed, own)):
        lines.append(_column_names(standings) if group is listed else SPACER)
        lines += _rows(group, standings, viewer)
    paging = [page_buttons(page, pages, partial(TABLE_PAGE, race.id))] if pages > 1 else []
    if not race.ended:
        refresh = Button(_("Refresh"), TABLE_PAGE(race.id, page, _REFRESH_BUTTON))
        return _message(race, lines, [*paging, [refresh]])
    own_game = [_result_button(standings), _review_button(standings)]
    rematch = [_rematch_button(race)]
    # Rematch keeps out of the rows of the buttons that lead here.
    return _message(race, lines, [rematch, own_game, *paging] if paging else [own_game, rematch])


def post(standings: RaceStandings) -> Message:
    with using_language(language_for(standings.race.language)):
        return _final(standings) if standings.race.ended else _running(standings)


def result(standings: RaceStandings) -> Message:
    """The one reply to a race's post, which by then is far up the channel."""
    with using_language(language_for(standings.race.language)):
        winners = [racer for racer in standings.racers if racer.won]
        score = terms.points(winners[0].score) if winners else None
        return Message(terms.join_labels(f"🏁 {_('Race over')}", _headline(standings), score))


def asking_to_end(race: int) -> Message:
    question = _("**End this race now?** Unfinished games count as they stand, unless you void it.")
    with_results = Button(_("End with results"), END_WITH_RESULTS(race), style=ButtonStyle.primary)
    void = Button(_("Void it"), VOID(race), style=ButtonStyle.danger)
    return Message(question, rows=[[with_results, void], [Button(_("Cancel"), KEEP_RACING())]])


def has_ended(standings: RaceStandings) -> Message:
    return Message(_headline(standings))


def rematch_is_on(race: int) -> Message:
    return Message(
        _("The rematch has already begun."),
        rows=[[Button(_("Standings"), TABLE(race))], [join_button(race)]],
    )
