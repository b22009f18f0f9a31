"""Taps on a board. With Auto-draw, one tap is a choice and the forced draws that follow it."""

from collections import OrderedDict
from typing import NamedTuple

from bot.engine.rules import Move
from bot.game.model import Board, Game, Outcome, Player, Preferences, kept_by_undo
from bot.game.progress import Progress, is_forced
from bot.game.refusals import NothingToUndo
from bot.game.service.boards import Boards
from bot.game.service.endings import Endings
from bot.game.service.games import Games
from bot.game.service.move_log import MoveLog
from bot.game.service.serials import Serials
from bot.game.store import games, players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

REMEMBERED_GAMES = 2000


class InPlay(NamedTuple):
    game: Game
    progress: Progress
    preferences: Preferences

    def at(self, progress: Progress) -> "InPlay":
        """Further on, with the draws that its player wants made. Not yet saved."""
        if self.preferences.auto_draw or self.game.kind.auto_draw:
            progress = progress.drawn_on()
        return InPlay(self.game._replace(moves=progress.moves), progress, self.preferences)


class Play:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        serials: Serials,
        finder: Games,
        boards: Boards,
        endings: Endings,
    ) -> None:
        self._db, self._clock, self._serials = db, clock, serials
        self._games, self._boards, self._endings = finder, boards, endings
        self._log = MoveLog(db)
        # Spares a tap its reads and its replay. An entry is only ever a guess that the save then
        # checks against what is stored, so it is safe beside other processes.
        self._recent: OrderedDict[int, InPlay] = OrderedDict()

    async def take_up(self, game: Game) -> InPlay:
        return InPlay(game, game.progress(), await self._boards.preferences(game.player))

    def _board(self, state: InPlay) -> Board:
        if not state.game.outcome:
            self._recent[state.game.id] = state
            if len(self._recent) > REMEMBERED_GAMES:
                self._recent.popitem(last=False)
        return self._boards.build(*state)

    async def move(self, player: Player, game_id: int, revision: int, move: Move) -> Board:
        guess = self._recent.pop(game_id, None)
        fits = guess and (guess.game.player, guess.game.revision) == (player.id, revision)
        if guess and fits and not guess.game.is_overdue(self._clock()):
            state = guess.at(guess.progress.after(move))
            if not state.progress.position.over and (board := await self._log_tap(state)):
                return board
        state = await self.take_up(await self._games.live(player, game_id, revision))
        state = state.at(state.progress.after(move))
        if state.progress.position.over:
            return await self._save(player, state)
        if board := await self._log_tap(state):
            return board
        raise await self._games.stale(player, game_id)

    async def _log_tap(self, state: InPlay) -> Board | None:
        game, progress, preferences = state
        touched = self._serials.next()
        game = game._replace(revision=game.revision + 1, expires_at=None, touched=touched)
        saved = await self._log.save(game, preferences.auto_draw)
        if saved is None:
            return None
        if saved != (preferences.style, game.assisted, preferences.language):
            game = game._replace(assisted=saved.assisted)
            preferences = preferences._replace(style=saved.style, language=saved.language)
        return self._board(InPlay(game, progress, preferences))

    async def _save(self, player: Player, state: InPlay, outcome: Outcome | None = None) -> Board:
        """Ends the game if it is over, or if there is an `outcome`."""
        game, position = state.game._replace(touched=self._serials.next()), state.progress.position
        if position.over:
            outcome = Outcome.WON if position.won else Outcome.LOST
        if outcome:
            saved = await self._endings.finish(game, position, outcome, player.name)
        else:
            game = game._replace(revision=game.revision + 1, outcome=None)
            game = game._replace(score=None, longest_run=None)
            saved = await games.save(self._db, game)
        if saved is None:
            raise await self._games.stale(player, game.id)
        return self._board(state._replace(game=saved))

    async def show(self, player: Player, state: InPlay) -> Board:
        """The board, after any draws that Auto-draw owes it."""
        if state.game.outcome:
            return self._board(state)
        drawn = state.at(state.progress)
        if drawn.game == state.game and not state.progress.position.over:
            return self._board(state)
        return await self._save(player, drawn)

    async def resume(self, player: Player, game_id: int) -> Board:
        return await self.show(player, await self.take_up(await self._games.own(player, game_id)))

    async def look(self, player: Player, game_id: int, revision: int) -> Board:
        return await self._boards.of(await self._games.live(player, game_id, revision))

    async def start_auto_draw(self, player: Player, game_id: int) -> Board:
        await self._games.own(player, game_id)
        await players.set_auto_draw(self._db, player.id, True)
        return await self.resume(player, game_id)

    async def note_help(self, player: Player, deal: int) -> None:
        """Help with a deal is help on every open game of it. Call this before showing any."""
        await games.mark_helped(self._db, player.id, deal)

    async def mark_assisted(self, player: Player, game: Game) -> Board:
        return await self._save(player, await self.take_up(game._replace(assisted=True)))

    async def give_up(self, player: Player, game_id: int, revision: int) -> Board:
        state = await self.take_up(await self._games.live(player, game_id, revision))
        return await self._save(player, state, Outcome.GAVE_UP)

    async def undo(self, player: Player, game_id: int, revision: int, keep: int) -> Board:
        """Go back to the position after `keep` moves."""
        game, progress, preferences = await self.take_up(
            await self._games.own(player, game_id, revision)
        )
        most = kept_by_undo(game, progress, auto_draw=False)
        if most is None or keep > most:
            raise NothingToUndo
        back = game._replace(moves=game.moves[:keep]).progress()
        if preferences.auto_draw and keep < len(game.moves) and is_forced(back.position):
            # A button from before Auto-draw was on. From there it would only draw forward again.
            back = game._replace(moves=game.moves[: back.last_choice or 0]).progress()
        game = game._replace(assisted=True, expires_at=None)
        await self.note_help(player, game.deal)
        return await self._save(player, InPlay(game, progress, preferences).at(back))
