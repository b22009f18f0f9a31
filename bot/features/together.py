"""A shared board, which anyone in its channel may play."""

from dataclasses import dataclass, field, replace

from bot.engine.cards import Card
from bot.engine.rules import Move
from bot.errors import Refused
from bot.features.practice import DealOptions, Practice
from bot.game.delivery.board_extras import BoardExtras
from bot.game.ids import seconds_of
from bot.game.kinds import PRACTICE, Kind
from bot.game.model import Board, Game, Player, Style
from bot.game.post_limit import PostLimit
from bot.game.refusals import NotYours, Stale
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store.servers import is_hidden
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import BoardPresentation, Extras, title_with_deal
from bot.game.views.styles import STYLES
from bot.game.wiring import Feature, Services
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Message
from bot.platform.locks import KeyedLocks
from bot.text.language import N_, _
from bot.text.names import escape, first_few

SHARED = Kind(
    name="shared",
    undo=True,
    hints=True,
    one_try=False,
    expires=True,
    counts_for=frozenset(),
    shared=True,
    new_game_keeps_rules=True,
    replayed_as=PRACTICE,
)


@dataclass(frozen=True, kw_only=True)
class SharedTap:
    """Who made one tap on a shared board."""

    game: int
    revision: int  # the game's revision before the tap
    made: int  # how many moves had been made before it
    player: int
    name: str


@dataclass(eq=False)
class TapTooLate(Refused):
    """The board changed before this tap arrived."""

    board: Board
    by: str | None  # who moved first, or None if something other than a move changed the board
    card: Card | None  # the card that they played, or None for a draw
    just_now: bool  # if so, the edit that shows their move is still on its way


class NotPrivate(Refused):
    """A shared board cannot be private."""


class AlreadyDealt(Refused):
    """This player's New game has already posted the next board."""


TAPS = RecordTable(
    name="shared_taps",
    key=("game", "revision"),
    record=SharedTap,
    player_columns=("player",),
    exported_as_text=("game",),
)


async def taps_on_board(db: Sql, game: int, shown_on: int | None = None) -> list[SharedTap]:
    """A board's taps in order, undone ones too, without those of players hidden on `shown_on`."""
    is_shown = f"NOT {is_hidden('$2', 'shared_taps.player')}"
    return await TAPS.select(db, f"game = $1 AND {is_shown}", game, shown_on)


JUST_NOW_SECONDS = 5


@dataclass
class SharedBoards:
    """Plays shared boards as their starters' games, and records who made each tap."""

    _db: Database
    _clock: Clock
    _practice: Practice
    _games: Games
    _dealer: Dealer
    _play: Play
    _limit: PostLimit
    _members: Members
    _help: Help
    _game_locks: KeyedLocks = field(default_factory=KeyedLocks)

    async def start(
        self, player: Player, channel: int, options: DealOptions, *, private: bool | None
    ) -> Board:
        if private:
            raise NotPrivate
        return await self._deal(player, channel, options)

    async def another(self, player: Player, channel: int, game_id: int) -> Board | None:
        """A new shared board with the rules of this one. None if this one is not shared."""
        last = await self._games.own(player, game_id, or_shared=True)
        if not last.kind.shared:
            return None
        options = DealOptions(mode=last.mode, difficulty=last.difficulty, wrap=last.wrap)
        origin = f"after:{game_id}"
        async with self._game_locks[game_id]:
            if await game_store.from_origin(self._db, self._games.kinds, player.id, origin):
                raise AlreadyDealt
            return await self._deal(player, channel, options, origin)

    async def _deal(
        self, player: Player, channel: int, options: DealOptions, origin: str | None = None
    ) -> Board:
        await self._members.check_not_hidden(player)
        game = await self._practice.deal(player, options)
        game = replace(game, kind=SHARED, private=False, origin=origin)
        async with self._db.transaction(player.id) as tx:
            await self._help.check(tx, player.id, game.deal)
            await self._limit.spend(tx, player.id, channel)
        return await self._dealer.start(player, game)

    async def move(self, player: Player, game_id: int, revision: int, move: Move) -> Board:
        # The revision decides which tap counts. The lock only lets the loser be told whose it was.
        async with self._game_locks[game_id]:
            game = await self._games.load(game_id)
            if not game.kind.shared:
                raise NotYours(game.kind, None)
            await self._members.check_not_hidden(player)
            taps = await taps_on_board(self._db, game_id, player.server)
            if all(tap.player != player.id for tap in taps):
                await self._help.give(self._db, player.id, game.deal, except_game=game_id)
                await game_store.mark_seen(self._db, player.id, game.deal)
            try:
                board = await self._play.move(player, game_id, revision, move, or_shared=True)
            except Stale as stale:
                tap = next((tap for tap in taps if tap.revision == revision), None)
                if tap and tap.player == player.id:
                    raise  # their own tap was doubled
                raise self._too_late(game, stale.board, tap) from None
            made = len(game.moves)
            await TAPS.insert(
                self._db,
                game=game_id,
                revision=revision,
                made=made,
                player=player.id,
                name=player.name,
            )
            return board

    def _too_late(self, game: Game, board: Board, tap: SharedTap | None) -> TapTooLate:
        age = self._clock().timestamp() - seconds_of(game.touched or game.id)
        if tap is None or game.revision != tap.revision + 1:
            return TapTooLate(board, None, None, age < JUST_NOW_SECONDS)
        card = game.start().spell(game.moves)[tap.made]
        return TapTooLate(board, tap.name, card, age < JUST_NOW_SECONDS)


MOVE = Action("sharedmove", "game", "revision", "move", is_move=True)


# With the longest names, this many fit in a plain message's 2,000 characters.
CREDITED = 20


def _who_played(board: Board, taps: list[SharedTap]) -> list[str]:
    if board.outcome:
        names = list({tap.player: tap.name for tap in taps}.values())
        return [_("Played by {names}.", names=first_few(names, CREDITED))] if names else []
    not_undone = [tap for tap in taps if tap.made < board.moves_made]
    if not not_undone:
        return [_("**Anyone here can play.**")]
    return [_("Last move: **{name}**", name=escape(not_undone[-1].name))]


PRESENTATION = BoardPresentation(
    title=lambda board: title_with_deal(_("Together"), board),
    tag=N_("anyone can play"),
    move=MOVE,
)


def too_late(refusal: TapTooLate, style: Style) -> Message:
    if refusal.by is None:
        return Message(_("The board changed just before your tap, so that did not count."))
    name = escape(refusal.by)
    if refusal.card is None:
        return Message(_("**{name}** drew first, so your tap did not count.", name=name))
    card = STYLES[style].card(refusal.card)
    return Message(
        _("**{name}** played {card} first, so your tap did not count.", name=name, card=card)
    )


def refusal(error: Exception) -> str | None:
    if isinstance(error, NotPrivate):
        return _("A shared board is public. Choose either `together` or `private`.")
    if isinstance(error, AlreadyDealt):
        return _("You have already dealt the next board.")
    return None


def install(services: Services) -> None:
    services.build(SharedBoards)
    services.get(BoardScreens).presentations[SHARED] = PRESENTATION

    async def who_played(player: Player, board: Board) -> Extras:
        taps = await taps_on_board(services.db, board.game, player.server)
        return Extras(lines=_who_played(board, taps))

    services.get(BoardExtras).while_playing([SHARED], who_played)
    services.get(BoardExtras).at_end([SHARED], who_played)


FEATURE = Feature(install=install, tables=(TAPS,), kinds=(SHARED,), wording=refusal)
