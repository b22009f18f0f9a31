"""A challenge's post, the question before it, and its refusals."""

from discord import ButtonStyle

from bot.engine.scoring import is_winning
from bot.features.challenge import model
from bot.features.challenge.model import ChallengeScore, Scoreboard
from bot.game.model import Board
from bot.game.views import terms
from bot.game.views.board_parts import BoardPresentation, title_with_deal
from bot.game.views.styles import Viewer
from bot.game.views.terms import TableRow
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import SPACER, Button, Message, embed
from bot.text.language import N_, _, language_for, ngettext, using_language
from bot.text.names import escape

ASK_CHALLENGE = Action("askdare", "game", "revision")
POST = Action("post", "game", "revision", guard_double_tap=True)
CANCEL_POST = Action("dontpost", "game")
ACCEPT = Action("accept", "challenge", private_reply=True)
SCORES = Action("scores", "challenge")


PRESENTATION = BoardPresentation(
    title=lambda board: title_with_deal(_("Challenge"), board),
    unfinished=N_("You have an unfinished challenge try."),
)


def challenge_button(viewer: Viewer, board: Board) -> Button | None:
    if board.sealed_until or viewer.alone:
        return None
    return Button(_("Challenge"), ASK_CHALLENGE(board.game, board.revision))


def asking_to_post(game: int, revision: int) -> Message:
    question = _("**Challenge this channel?** Everyone here will see your score, and get one try.")
    confirm = Button(_("Post"), POST(game, revision), style=ButtonStyle.primary)
    return Message(question, rows=[[Button(_("Cancel"), CANCEL_POST(game))], [confirm]])


def posting() -> Message:
    return Message(_("Here it comes."))


def _who(leader: ChallengeScore, best: int) -> str:
    if leader.assisted:
        return _("{name} (assisted)", name=escape(leader.name))
    return escape(leader.name) + (" ⭐" if leader.score == best else "")


def post(board: Scoreboard) -> Message:
    with using_language(language_for(board.challenge.language)):
        return _post(board)


def _post(board: Scoreboard) -> Message:
    challenge = board.challenge
    rows = [
        TableRow(rank=leader.rank, score=leader.score, who=_who(leader, challenge.best))
        for leader in board.leaders
    ]
    lines = [
        _("One private try each. The best possible is **{best}**.", best=challenge.best),
        SPACER,
    ]
    if not is_winning(challenge.best):
        lines.insert(1, _("This deal cannot be won, so play for points."))
    if board.challenger:
        lines.insert(0, _("**{name}** challenges you.", name=escape(board.challenger)))
    lines += terms.score_table(rows)
    if more := board.players - len(rows):
        lines.append(ngettext("and {count} more", "and {count} more", more))
    page = embed(_("Challenge"), lines)
    page.set_footer(
        text=terms.join_labels(
            _(terms.MODES[challenge.mode]), challenge.wrap and terms.wrap_label()
        )
    )
    play = Button(_("Play"), ACCEPT(challenge.id), style=ButtonStyle.primary)
    # Refresh is for channels where the bot itself may not edit messages, as under a user install.
    refresh = Button(_("Refresh"), SCORES(challenge.id))
    return Message(embed=page, rows=[[play, refresh]])


def refusal(error: Exception) -> str | None:
    match error:
        case model.CannotChallenge():
            return _("Only a practice game can be a challenge.")
        case model.AlreadyIssued():
            return _("You have already made this game a challenge.")
        case model.OwnChallenge():
            return _("This is your own challenge, and your score is on it.")
        case model.ChallengeUsed():
            return _("You have had your try at this challenge.")
        case model.ChallengeGone():
            return _("That challenge is gone. `/escalator` deals a game of your own.")
    return None
