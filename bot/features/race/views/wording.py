"""How a racer's board looks, a player's record in races, and this feature's refusals."""

from bot.engine.pyramid import PLACES
from bot.features.race import model
from bot.features.race.model import RaceRecord
from bot.features.race.views import buttons
from bot.game.model import Board, Outcome
from bot.game.views import terms
from bot.game.views.board_parts import BoardPresentation, title_with_deal
from bot.game.views.captions import how_it_ended
from bot.game.views.terms import join_labels
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Button, countdown
from bot.text.language import N_, _, grouped, ngettext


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
    return Button(_("Standings"), buttons.STANDINGS(board.game))


def summary(record: RaceRecord) -> str:
    return join_labels(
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
