"""Dealing a practice game, or bringing one back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine.grading import Difficulty
from bot.engine.reading import read_number
from bot.engine.rules import Mode
from bot.errors import Unreadable
from bot.game.deal_lists import Catalogue
from bot.game.ids import seconds_of
from bot.game.kinds import PRACTICE, Kind
from bot.game.model import Board, Game, Player
from bot.game.post_limit import PostLimit
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import servers
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import BoardNote, ButtonSlot, resume_button
from bot.game.views.styles import Viewer
from bot.game.wiring import Feature, Services
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button
from bot.text.language import _, grouped


@dataclass(frozen=True, kw_only=True)
class DealOptions:
    """The options of /escalator that choose a game. None is an option left out."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    deal: str | None = None
    wrap: bool | None = None


@dataclass(frozen=True, kw_only=True)
class UnfinishedGame:
    """Another game that the player has in progress."""

    game: int
    kind: Kind


@dataclass(frozen=True, kw_only=True)
class PracticeBoard:
    """The board that /escalator answers with."""

    board: Board
    other: UnfinishedGame | None  # a game that the player may have meant, or have forgotten


@dataclass(eq=False)
class BadDealNumber(Unreadable):
    """The `deal` option is not the number of a deal."""

    last_deal: int | None  # set if it was a number, but out of range


# This many unfinished games are read, enough to look past sealed ones, which are not resumed here.
_UNFINISHED_TO_READ = 50
# A new board offers the way back to the game that was played last, if that was so lately.
RESUME_OFFERED_SECONDS = 86400


@dataclass
class Practice:
    """What /escalator and the New game button do."""

    _db: Database
    _clock: Clock
    _games: Games
    _dealer: Dealer
    _play: Play
    _limit: PostLimit

    def __post_init__(self) -> None:
        self._catalogue = Catalogue()
        self._unfinished_kinds = [
            kind
            for kind in self._games.kinds.values()
            if kind.resumes or kind.offer_resume or kind.stops_losing_moves
        ]

    async def deal(self, player: Player, options: DealOptions) -> Game:
        """A game for these options, not yet stored.

        A random deal is one that is new to the player.
        """
        mode = options.mode or Mode.FACE_UP
        wrap = bool(options.wrap)
        if options.deal is not None:
            try:
                return Game(
                    player=player.id,
                    kind=PRACTICE,
                    deal=read_number(options.deal),
                    mode=mode,
                    wrap=wrap,
                )
            except Unreadable as error:
                raise BadDealNumber(error.limit) from None
        difficulty = options.difficulty or Difficulty.NORMAL
        for deals in self._catalogue.candidates(mode, difficulty, wrap=wrap):
            seen = await game_store.seen_among(self._db, player.id, list(deals))
            unseen = [number for number in deals if number not in seen]
            number = (unseen or list(deals))[0]
            if unseen:
                break
        return Game(
            player=player.id,
            kind=PRACTICE,
            deal=number,
            mode=mode,
            wrap=wrap,
            difficulty=difficulty,
            best=deals[number],
        )

    async def _practice_deal(self, player: Player, options: DealOptions) -> Game:
        """A player's first is easy, unless they ask otherwise."""
        if not (options.difficulty or await game_store.has_any(self._db, PRACTICE, player.id)):
            options = replace(options, difficulty=Difficulty.EASY)
        return await self.deal(player, options)

    async def _unfinished(self, player: Player, deal: int | None = None) -> list[Game]:
        found = await game_store.unfinished(
            self._db, self._unfinished_kinds, player.id, _UNFINISHED_TO_READ, deal
        )
        return [game for game in found if not game.sealed_until(self._clock())]

    async def _to_bring_back(self, unfinished: Sequence[Game]) -> Game | None:
        for game in unfinished:
            first = await self._games.load(game.continues) if game.continues else game
            if first.kind.resumes:
                return game
        return None

    def _is_in_progress(self, game: Game) -> bool:
        """Whether it has lately been played, or begun as a second chance."""
        idle = unix_seconds(self._clock) - seconds_of(game.touched or game.id)
        return bool(game.revision or game.continues) and idle < RESUME_OFFERED_SECONDS

    async def _private_by_default(self, player: Player) -> bool:
        return (await servers.load(self._db, player.server)).private_boards

    async def _is_past_allowance(self, player: Player, channel: int | None) -> bool:
        """Count a public board in a channel that others read. Past the allowance, it is private."""
        return channel is not None and not await self._limit.allows_public_board(player.id, channel)

    async def play(
        self,
        player: Player,
        options: DealOptions,
        *,
        private: bool | None = None,
        channel: int | None = None,
    ) -> PracticeBoard:
        """Deal a game. With no options, bring back the unfinished game touched last, if any."""
        unfinished = await self._unfinished(player)
        others = [game for game in unfinished if game.kind.offer_resume]
        resumed = await self._to_bring_back(unfinished) if options == DealOptions() else None
        latest = next(filter(self._is_in_progress, unfinished), None)
        if latest and latest is not resumed:
            others.append(latest)
        if resumed and resumed.continues:
            private = True  # its count may have had help
        elif private is None:
            private = bool(resumed and resumed.private) or await self._private_by_default(player)
        if resumed:
            if private != resumed.private:
                await game_store.set_private(self._db, resumed.id, private=private)
            board = await self._play.resume(player, resumed.id)
        else:
            game = replace(await self._practice_deal(player, options), private=private)
            if options.deal is not None:
                same_deal = await self._unfinished(player, game.deal)
                others = [other for other in same_deal if other.revision > 0] + others
            board = await self._dealer.start(player, game)
        if not private and await self._is_past_allowance(player, channel):
            board = replace(board, private=True)
        return PracticeBoard(
            board=board,
            other=UnfinishedGame(game=others[0].id, kind=others[0].kind) if others else None,
        )

    async def easy(self, player: Player) -> Board:
        """A private easy game, for after the lesson. Until it ends, it is the same one."""
        game = await self.deal(player, DealOptions(difficulty=Difficulty.EASY))
        return await self._dealer.start(player, replace(game, private=True, origin="lesson"))

    async def another(
        self, player: Player, game_id: int, *, private: bool, channel: int | None = None
    ) -> Board:
        """A new deal, under the rules of a finished game or else the defaults."""
        last = await self._games.own(player, game_id, or_shared=True)
        options = DealOptions()
        if last.kind.new_game_keeps_rules:
            options = DealOptions(mode=last.mode, difficulty=last.difficulty, wrap=last.wrap)
        private = (
            private
            or await self._private_by_default(player)
            or await self._is_past_allowance(player, channel)
        )
        game = replace(
            await self._practice_deal(player, options), private=private, origin=f"after:{game_id}"
        )
        return replace((await self._dealer.start(player, game, resume=False)), private=private)


NEW_GAME = Action("new", "game", guard_double_tap=True)  # from a public board, it posts


PLAY = Action("play", private_reply=True)
EASY_GAME = Action("easy", private_reply=True)


def new_game_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("New game"), NEW_GAME(board.game))


def board_note(screens: BoardScreens, dealt: PracticeBoard, options: DealOptions) -> BoardNote:
    lines = []
    if options.deal is not None and options.difficulty:
        lines.append(_("`difficulty` was ignored: a deal's number decides its cards."))
    if dealt.other is None:
        return BoardNote(lines)
    lines.append(_(screens.presentations[dealt.other.kind].unfinished))
    return BoardNote(lines, button=resume_button(dealt.other.game))


def refusal(error: Exception) -> str | None:
    match error:
        case BadDealNumber(int(last)):
            return _("Deal numbers run from 1 to {last}.", last=grouped(last))
        case BadDealNumber():
            return _("That is not a deal number. Use a whole number, such as 1035 or #1,035.")
    return None


def install(services: Services) -> None:
    services.build(Practice)
    services.get(BoardScreens).add_button(ButtonSlot.NEW_GAME, services.kinds, new_game_button)


FEATURE = Feature(install=install, wording=refusal)
