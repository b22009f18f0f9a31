"""A challenge: a finished game posted for the channel to beat, with one try each."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.errors import Refused
from bot.game.kinds import PRACTICE, STATS, Kind, ResultCategory
from bot.game.model import Board, Game, Player
from bot.game.post_limit import PostLimit
from bot.game.refusals import Sealed
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending, Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.members import EDITED_ON_HIDING, Members
from bot.game.store import games as game_store
from bot.game.store.player_digests import PlayerDigests
from bot.game.store.servers import is_hidden
from bot.game.views import terms
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import BoardPresentation, ButtonSlot, title_with_deal
from bot.game.views.styles import Viewer
from bot.game.wiring import Feature, Services
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable, StoredTable, as_record
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.messages import SPACER, Button, Message, embed
from bot.text.language import N_, _, language_for, ngettext, using_language
from bot.text.names import escape

SCOREBOARDS = ResultCategory("challenge scoreboards")
# The subject is the challenge.
EDITS = outbox.Topic(name="challenge update", urgency=outbox.Urgency.SOON)

CHALLENGE_TRY = Kind(
    name="challenge",
    undo=False,
    hints=False,
    one_try=True,
    expires=True,
    counts_for=frozenset({STATS, SCOREBOARDS}),
    offer_resume=True,
    number_at_end=True,
    replayed_as=PRACTICE,
)


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A deal that was posted as a challenge, and where its post is."""

    id: int  # the id of the game that it was made from
    deal: int
    mode: Mode
    wrap: bool
    best: int
    channel: int | None = None  # None also once the bot has been refused an edit
    message: int | None = None
    language: str | None = None
    posted_on: int | None = None  # the server, whose hidden players it leaves out


@dataclass(frozen=True, kw_only=True)
class ChallengeScore:
    """One line of a challenge's post."""

    rank: int
    name: str
    score: int
    assisted: bool


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    """A challenge with its best scores, and how many have played it in all."""

    challenge: Challenge
    challenger: str | None  # None if they are hidden, or have deleted their data
    leaders: list[ChallengeScore]
    players: int


class CannotChallenge(Refused):
    """This kind of game cannot be made a challenge."""


class AlreadyIssued(Refused):
    """The game is already a challenge."""


class OwnChallenge(Refused):
    """The player made this challenge, so their score is already on it."""


class ChallengeUsed(Refused):
    """The player had their try, and has since deleted their data."""


class ChallengeGone(Refused):
    """There is no such challenge."""


CHALLENGES = RecordTable(name="challenges", key=("id",), record=Challenge, player_columns=())
SCORES = StoredTable(
    name="challenge_scores",
    key=("challenge", "player"),
    other_columns=("name", "score", "assisted"),
    player_columns=("player",),
    exported_as_text=("challenge",),
)
SPENT = PlayerDigests("spent_challenges", "challenge")
TABLES = (CHALLENGES, SCORES, SPENT.table)


async def add_score(db: Sql, challenge: int, game: Game, name: str) -> None:
    """Put a finished game on the scoreboard, unless its player already has a score there."""
    await SCORES.insert_if_new(
        db,
        challenge=challenge,
        player=game.player,
        name=name,
        score=game.score,
        assisted=game.assisted,
    )


async def latest_scored_on(db: Sql, server: int, player: int, most: int) -> list[int]:
    """The newest challenges on a server on which the player has a score."""
    sql = """SELECT c.id FROM challenge_scores s JOIN challenges c ON c.id = s.challenge
        WHERE s.player = $1 AND c.posted_on = $2 ORDER BY c.id DESC LIMIT $3"""
    return [row["id"] for row in await db.read(sql, player, server, most)]


async def read_scoreboard(db: Sql, challenge: Challenge, most: int) -> Scoreboard:
    rows = await db.read_heavy(
        f"""SELECT RANK() OVER (ORDER BY score DESC) AS rank, name, score, assisted,
            COUNT(*) OVER () AS players
        FROM challenge_scores s WHERE challenge = $1 AND NOT {is_hidden("$3", "s.player")}
        ORDER BY score DESC, assisted, player LIMIT $2""",
        challenge.id,
        most,
        challenge.posted_on,
    )
    challenger = await db.read(
        f"""SELECT s.name FROM games g JOIN challenge_scores s
        ON s.challenge = g.id AND s.player = g.player
        WHERE g.id = $1 AND NOT {is_hidden("$2", "s.player")}""",
        challenge.id,
        challenge.posted_on,
    )
    return Scoreboard(
        challenge=challenge,
        challenger=challenger[0]["name"] if challenger else None,
        leaders=[as_record(ChallengeScore, row) for row in rows],
        players=rows[0]["players"] if rows else 0,
    )


LISTED = 15


async def _enqueue_edit(tx: Sql, challenge_id: int) -> None:
    challenge = await CHALLENGES.load(tx, id=challenge_id)
    channel = challenge.channel if challenge else None
    await outbox.enqueue(tx, EDITS, challenge_id, channel=channel)


async def after_hiding(tx: Sql, server: int, player: int) -> None:
    for challenge_id in await latest_scored_on(tx, server, player, EDITED_ON_HIDING):
        await _enqueue_edit(tx, challenge_id)


@dataclass
class Challenges:
    """Everything that a player can do with a challenge."""

    _db: Database
    _clock: Clock
    _games: Games
    _dealer: Dealer
    _limit: PostLimit
    _members: Members

    async def candidate(self, player: Player, game_id: int, revision: int) -> Game:
        """The game, if it could be made a challenge."""
        game = await self._games.finished(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        if not game.kind.can_challenge:
            raise CannotChallenge
        await self.check_not_issued(game.id)
        await self._members.check_not_hidden(player)
        return game

    async def check_not_issued(self, game_id: int) -> None:
        if await CHALLENGES.find(self._db, id=game_id):
            raise AlreadyIssued

    async def issue(
        self,
        player: Player,
        game_id: int,
        revision: int,
        *,
        channel: int = 0,
        language: str | None = None,
    ) -> Scoreboard:
        """Make a game a challenge, which can be done once. Call `withdraw` if the post fails."""
        game = await self.candidate(player, game_id, revision)
        challenge = Challenge(
            id=game.id,
            deal=game.deal,
            mode=game.mode,
            wrap=game.wrap,
            best=game.best or 0,
            language=language,
            posted_on=player.server,
        )
        async with self._db.transaction(player.id) as tx:
            if not await CHALLENGES.insert_if_new(tx, **vars(challenge)):
                raise AlreadyIssued
            await self._limit.spend(tx, player.id, channel)
            await add_score(tx, game.id, game, player.name)
        return await self.scoreboard(game.id)

    async def withdraw(self, challenge_id: int) -> None:
        async with self._db.transaction() as tx:
            await SCORES.delete(tx, challenge=challenge_id)
            await CHALLENGES.delete(tx, id=challenge_id)

    async def note_post(self, challenge_id: int, channel: int | None, message: int | None) -> None:
        """Record where the post is, unless that is known.

        `channel` is None if it cannot be edited.
        """
        if (await self._load(challenge_id)).message is None:
            await CHALLENGES.update(
                self._db, {"id": challenge_id}, channel=channel, message=message
            )

    async def accept(self, player: Player, challenge_id: int) -> Board:
        """Start, resume or show the player's one try."""
        challenge = await self._load(challenge_id)
        if await game_store.player_of(self._db, challenge_id) == player.id:
            raise OwnChallenge
        await self._members.check_not_hidden(player)
        if challenge.posted_on is None and player.server:  # version 2.0 did not store it
            await CHALLENGES.update(self._db, {"id": challenge_id}, posted_on=player.server)
        if await SPENT.contains(self._db, challenge_id, player.id):
            raise ChallengeUsed
        game = Game(
            player=player.id,
            kind=CHALLENGE_TRY,
            deal=challenge.deal,
            mode=challenge.mode,
            wrap=challenge.wrap,
            best=challenge.best,
            challenge=challenge_id,
            origin=f"challenge:{challenge_id}",
        )
        return await self._dealer.start(player, game)

    async def record_score(self, tx: Sql, ending: Ending) -> None:
        game = ending.game
        assert game.challenge is not None
        await add_score(tx, game.challenge, game, ending.name)
        await _enqueue_edit(tx, game.challenge)

    async def before_erasing(self, tx: Sql, player: int) -> None:
        """Take the player off the posts, and see that deleting their data buys no second try."""
        rows = await tx.read("SELECT challenge FROM challenge_scores WHERE player = $1", player)
        scored_in = {challenge for (challenge,) in rows}
        for challenge_id in sorted(scored_in):
            await _enqueue_edit(tx, challenge_id)
        for challenge_id in scored_in | await game_store.challenges_tried(tx, player):
            await SPENT.add(tx, challenge_id, player)

    async def on_failure(self, item: outbox.OutboxItem, failure: outbox.DeliveryFailure) -> None:
        """Stop editing a post that the bot cannot edit. Its Refresh button still works."""
        if failure.is_lasting:
            await CHALLENGES.update(self._db, {"id": item.subject}, channel=None)

    async def scoreboard(self, challenge_id: int) -> Scoreboard:
        challenge = await self._load(challenge_id)
        return await read_scoreboard(self._db, challenge, LISTED)

    async def _load(self, challenge_id: int) -> Challenge:
        challenge = await CHALLENGES.load(self._db, id=challenge_id)
        if challenge is None:
            raise ChallengeGone
        return challenge


ASK_CHALLENGE = Action("askdare", "game", "revision")
POST = Action("post", "game", "revision", guard_double_tap=True)
CANCEL_POST = Action("dontpost", "game")
ACCEPT = Action("accept", "challenge", private_reply=True)
REFRESH = Action("scores", "challenge")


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
        terms.TableRow(rank=leader.rank, score=leader.score, who=_who(leader, challenge.best))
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
    refresh = Button(_("Refresh"), REFRESH(challenge.id))
    return Message(embed=page, rows=[[play, refresh]])


def refusal(error: Exception) -> str | None:
    match error:
        case CannotChallenge():
            return _("Only a practice game can be a challenge.")
        case AlreadyIssued():
            return _("You have already made this game a challenge.")
        case OwnChallenge():
            return _("This is your own challenge, and your score is on it.")
        case ChallengeUsed():
            return _("You have had your try at this challenge.")
        case ChallengeGone():
            return _("That challenge is gone. `/escalator` deals a game of your own.")
    return None


async def update_post(challenges: Challenges, delivery: Delivery) -> None:
    with suppress(ChallengeGone):
        scoreboard = await challenges.scoreboard(delivery.item.subject)
        challenge = scoreboard.challenge
        if challenge.channel and challenge.message:
            await delivery.edit(challenge.channel, challenge.message, post(scoreboard))


def install(services: Services) -> None:
    challenges = services.build(Challenges)
    services.get(Endings).listen(SCOREBOARDS, challenges.record_score)
    services.get(Erasure).listen(challenges.before_erasing)
    services.get(Members).listen_for_hiding(after_hiding)
    screens = services.get(BoardScreens)
    screens.presentations[CHALLENGE_TRY] = PRESENTATION
    can_challenge = [kind for kind in services.kinds if kind.can_challenge]
    screens.add_button(ButtonSlot.OTHERS, can_challenge, challenge_button)
    services.bot.outbox_sender.register(
        EDITS, partial(update_post, challenges), challenges.on_failure
    )


FEATURE = Feature(install=install, tables=TABLES, kinds=[CHALLENGE_TRY], wording=refusal)
