from bot.features.race import buttons, model
from bot.features.race.model import RaceRecord
from bot.game.model import Board
from bot.game.views.board import Look, Viewer, deal_title
from bot.game.views.terms import dotted
from bot.platform.discord.messages import Button, countdown
from bot.text.language import N_, _, grouped, ngettext


def _title(board: Board) -> str:
    return "\n".join([_("Race"), deal_title(board)]) if board.deal else _("Race")


async def _time_left(viewer: Viewer, board: Board) -> list[str]:
    if not board.sealed_until:
        return []
    return [_("The race ends {when}.", when=countdown(board.sealed_until))]


LOOK = Look(
    _title,
    opening=N_("**One try**, with no undo or hints. The faster wins a tie."),
    remarks=_time_left,
)


async def field_button(viewer: Viewer, board: Board) -> Button | None:
    """The race's post has scrolled away by now."""
    racing = model.RACES in board.kind.counts_for
    return Button(_("Standings"), buttons.FIELD(board.game)) if racing else None


def summary(record: RaceRecord) -> str:
    return dotted(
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
            return _("Only whoever started the race can end it early.")
        case model.StillRacing():
            return _("That has to wait until everyone has finished, or the time is up.")
        case model.DidNotRace():
            return _("You were not in this race, so you have no game to review.")
    return None
