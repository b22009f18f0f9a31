"""Taps on a board. With Auto-draw, one tap is a choice and the forced draws that follow it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from cachetools import LRUCache

from bot.engine.rules import IllegalMove, Mode, Move
from bot.engine.solver import winnable_from
from bot.game.ids import IdGenerator
from bot.game.kinds import Kind
from bot.game.model import Board, Game, Outcome, Player, Preferences, Tap, moves_after_undo
from bot.game.progress import Progress, is_forced, visible_clue
from bot.game.refusals import NothingToUndo, SecondChanceBegun
from bot.game.service.boards import Boards
from bot.game.service.endings import Endings
from bot.game.service.games import Games
from bot.game.service.move_batcher import MoveBatcher
from bot.game.store import games as game_store
from bot.game.store import losing_lines, players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

REMEMBERED_GAMES = 2000


@dataclass(frozen=True, kw_only=True)
class GameState:
    """A game with everything that is needed to play it and to draw its board."""

    game: Game
    progress: Progress
    preferences: Preferences

    def with_auto_draw(self, progress: Progress) -> Progress:
        """`progress`, and then any draws that Auto-draw makes in this game."""
        is_on = self.preferences.auto_draw or self.game.kind.auto_draw
        return progress.with_forced_draws() if is_on else progress

    def at(self, progress: Progress) -> "GameState":
        """The state at `progress` and after any draws that Auto-draw makes. It is not saved."""
        progress = self.with_auto_draw(progress)
        game = replace(self.game, moves=progress.moves)
        return GameState(game=game, progress=progress, preferences=self.preferences)


@dataclass
class Play:
    """Makes moves, undoes them and gives up. Each method saves the game and returns its board."""

    _db: Database
    _clock: Clock
    _ids: IdGenerator
    _games: Games
    _boards: Boards
    _endings: Endings
    before_change: dict[Kind, Callable[[Game], Awaitable[None]]] = field(default_factory=dict)
    after_tap: dict[Kind, Callable[[], None]] = field(default_factory=dict)  # once it is saved

    def __post_init__(self) -> None:
        self._batcher = MoveBatcher(self._db)
        # This saves a tap from loading and replaying its game. An entry may be out of date, but
        # the save checks it against the database, so it is safe beside other processes.
        self._recent: LRUCache[int, GameState] = LRUCache(REMEMBERED_GAMES)

    async def load_state(self, game: Game) -> GameState:
        return GameState(
            game=game,
            progress=game.progress(),
            preferences=await players.preferences(self._db, game.player),
        )

    def _board(self, state: GameState) -> Board:
        if after_tap := self.after_tap.get(state.game.kind):
            after_tap()
        if not (state.game.outcome or state.game.kind.stops_losing_moves):
            self._recent[state.game.id] = state
        return self._boards.build(state.game, state.progress, state.preferences)

    def _take_remembered(self, player: Player, game_id: int, revision: int) -> GameState | None:
        state = self._recent.pop(game_id, None)
        if state is None or state.game.player != player.id or state.game.revision != revision:
            return None
        return None if state.game.is_overdue(self._clock()) else state

    async def move(
        self, player: Player, game_id: int, revision: int, move: Move, *, or_shared: bool = False
    ) -> Board:
        """Make one move, from the remembered state if that proves right, or else the stored one."""
        if remembered := self._take_remembered(player, game_id, revision):
            progress = remembered.with_auto_draw(remembered.progress.after(move))
            if not progress.position.over and (board := await self._save_tap(remembered, progress)):
                return board
        state = await self.load_state(
            await self._games.live(player, game_id, revision, or_shared=or_shared)
        )
        if state.game.kind.stops_losing_moves:
            return await self._move_or_stop(player, state, move)
        progress = state.with_auto_draw(state.progress.after(move))
        if progress.position.over:
            return await self._save(player, state.at(progress))
        if board := await self._save_tap(state, progress):
            return board
        raise await self._games.stale(game_id)

    async def _move_or_stop(self, player: Player, state: GameState, move: Move) -> Board:
        """Make a move that keeps the win. Cross out any other, and count a rescue."""
        game = replace(state.game, expires_at=None)
        if str(move) in game.crossed:
            raise IllegalMove
        progress = state.progress.after(move)
        if winnable_from(progress.position):
            moved = replace(state, game=replace(game, crossed="")).at(progress)
            return await self._save(player, moved)
        was_bad_luck = game.mode is Mode.FACE_DOWN and not visible_clue(
            state.progress.position, move
        )
        rescues = (game.rescues or 0) + (0 if was_bad_luck else 1)
        game = replace(game, crossed=game.crossed + str(move), rescues=rescues)
        await losing_lines.add(self._db, game, progress.moves)
        board = await self._save(player, replace(state, game=game))
        return replace(board, was_bad_luck=was_bad_luck)

    async def _save_tap(self, state: GameState, progress: Progress) -> Board | None:
        """Save a tap that leads to `progress`, short of the end. None if `state` was outdated."""
        if before_change := self.before_change.get(state.game.kind):
            await before_change(state.game)
        preferences = state.preferences
        game = replace(
            state.game,
            moves=progress.moves,
            revision=state.game.revision + 1,
            expires_at=None,
            touched=self._ids.next(),
        )
        saved = await self._batcher.save(Tap(game=game, auto_draw=preferences.auto_draw))
        if saved is None:
            return None
        if saved.assisted != game.assisted:
            game = replace(game, assisted=saved.assisted)
        if saved.style != preferences.style or saved.language != preferences.language:
            preferences = replace(preferences, style=saved.style, language=saved.language)
        return self._board(GameState(game=game, progress=progress, preferences=preferences))

    async def _save(
        self, player: Player, state: GameState, outcome: Outcome | None = None
    ) -> Board:
        """Save any change. The game ends if it is over, or if an `outcome` is given."""
        if before_change := self.before_change.get(state.game.kind):
            await before_change(state.game)
        game = replace(state.game, touched=self._ids.next())
        position = state.progress.position
        if position.over:
            outcome = Outcome.WON if position.won else Outcome.LOST
        last_choice = state.progress.last_choice
        if outcome is Outcome.LOST and game.mode is Mode.FACE_DOWN and last_choice is not None:
            await losing_lines.add(self._db, game, game.moves[: last_choice + 1])
        if outcome:
            saved = await self._endings.finish(game, position, outcome, player.name)
        else:
            game = game.reopened()
            saved = await game_store.save(self._db, game)
        if saved is None:
            raise await self._games.stale(game.id)
        return self._board(replace(state, game=saved))

    async def show(self, player: Player, state: GameState) -> Board:
        """The board, after making and saving any draws that Auto-draw has yet to make."""
        if state.game.outcome:
            return self._board(state)
        drawn = state.at(state.progress)
        if drawn.game == state.game and not state.progress.position.over:
            return self._board(state)
        return await self._save(player, drawn)

    async def resume(self, player: Player, game_id: int) -> Board:
        return await self.show(
            player, await self.load_state(await self._games.own(player, game_id))
        )

    async def current_board(
        self, player: Player, game_id: int, revision: int, *, or_shared: bool = False
    ) -> Board:
        """The board of an unfinished game, with nothing changed."""
        return await self._boards.of(
            await self._games.live(player, game_id, revision, or_shared=or_shared)
        )

    async def mark_assisted(self, player: Player, game: Game) -> Board:
        return await self._save(player, await self.load_state(replace(game, assisted=True)))

    async def give_up(
        self, player: Player, game_id: int, revision: int, *, or_shared: bool = False
    ) -> Board:
        game = await self._games.live(player, game_id, revision, or_shared=or_shared)
        if game.kind.stops_losing_moves:
            raise IllegalMove
        return await self._save(player, await self.load_state(game), Outcome.GAVE_UP)

    async def undo(self, player: Player, game_id: int, revision: int, keep: int) -> Board:
        """Go back to the position after `keep` moves."""
        state = await self.load_state(await self._games.own(player, game_id, revision))
        game = state.game
        if game.second_chance:
            raise SecondChanceBegun
        most = moves_after_undo(game, state.progress, auto_draw=False)
        if most is None or keep > most:
            raise NothingToUndo
        back = replace(game, moves=game.moves[:keep]).progress()
        if state.preferences.auto_draw and keep < len(game.moves) and is_forced(back.position):
            # The button dates from before Auto-draw was on, which would now redo the undone draw.
            back = replace(game, moves=game.moves[: back.last_choice or 0]).progress()
        await game_store.record_help(self._db, player.id, game.deal)
        if game.outcome and not game.assisted:
            game = replace(
                game, first_score=game.score, first_run=game.longest_run, first_moves=game.moves
            )
        state = replace(state, game=replace(game, assisted=True, expires_at=None))
        return await self._save(player, state.at(back))
