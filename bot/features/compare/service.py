"""Who may compare with whom, and gathering a comparison."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.challenge import CHALLENGES
from bot.features.coach.analysis import step_at, stops_along
from bot.features.coach.model import Question, ReviewLine
from bot.features.coach.service import Coach
from bot.features.compare import model, store
from bot.features.daily import store as daily_store
from bot.features.daily.model import TRIES, day_of
from bot.features.race import store as race_store
from bot.features.race.model import RACES
from bot.features.standings import leavers
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, TotalKey, Unit
from bot.features.standings.settled import store as settled_store
from bot.features.standings.totals import counted
from bot.game.days import Day
from bot.game.model import Game, Player
from bot.game.progress import losing_move_number
from bot.game.refusals import CountAtStake
from bot.game.service.boards import Boards
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.store import servers
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess


def _day_table(field: model.DailyField) -> TotalKey:
    return ScoringWindow.around(field.day, Unit.DAY).table(field.server)


@dataclass
class Comparisons:
    """Compares a player's finished try with the others at the same daily, race or challenge."""

    _db: Database
    _worker: WorkerProcess
    _clock: Clock
    _games: Games
    _boards: Boards
    _help: Help
    _coach: Coach

    def _daily_field(self, server: int, day: Day) -> model.DailyField:
        return model.DailyField(server=server, day=day, now=unix_seconds(self._clock))

    async def _field(self, player: Player, game: Game) -> model.Field | None:
        """None unless the game is the player's own, has ended, and has its place in one."""
        if not game.outcome or game.player != player.id:
            return None
        field: model.Field
        if TRIES in game.kind.counts_for:
            if player.server is None:
                return None
            field = self._daily_field(player.server, day_of(game))
            is_listed = await standings_store.total_of(self._db, _day_table(field), player.id)
            return field if is_listed else None
        if RACES in game.kind.counts_for:
            race_id = await race_store.race_of(self._db, player.id, game.id)
            if race_id is None or (race := await race_store.load(self._db, race_id)) is None:
                return None
            field = model.RaceField(race=race.id, server=race.server)
        elif challenge := await CHALLENGES.load(self._db, id=game.challenge or game.id):
            field = model.ChallengeField(
                challenge=challenge.id, deal=game.deal, server=challenge.posted_on
            )
        else:
            return None
        own = await store.find(self._db, field, player.id)
        return field if own and own.game == game.id else None

    async def is_offered(self, player: Player, game_id: int) -> bool:
        return await self._field(player, await self._games.load(game_id)) is not None

    async def _own(self, player: Player, game_id: int) -> tuple[Game, model.Field]:
        game = await self._games.own(player, game_id)
        if (field := await self._field(player, game)) is None:
            raise model.NothingToCompare
        return game, field

    async def _other(self, field: model.Field, player: Player, other: int) -> model.Finisher:
        found = await store.find(self._db, field, other)
        if found is None or other == player.id:
            raise model.NotAFinisher
        return found

    async def compare(
        self, player: Player, game_id: int, other: int | None = None
    ) -> model.Comparison:
        """With nobody named, it is with the player just above, or else the one just below."""
        game, field = await self._own(player, game_id)
        own = model.Finisher(
            player=player.id, name=player.name, game=game.id, score=game.score or 0
        )
        above = await store.nearest(self._db, field, own, above=True, most=model.MENU_SIZE + 1)
        below = await store.nearest(self._db, field, own, above=False, most=model.MENU_SIZE + 1)
        if not (above or below):
            raise model.NobodyElseYet
        chosen = (above or below)[0] if other is None else await self._other(field, player, other)
        from_above = above[: max(model.MENU_SIZE // 2, model.MENU_SIZE - len(below))]
        nearest = from_above[::-1] + below[: model.MENU_SIZE - len(from_above)]
        await self._check_for_leavers(field, nearest)
        is_here = player.server is not None and player.server == field.server
        return model.Comparison(
            board=await self._boards.of(game),
            other=chosen,
            moves=await self._moves(game, chosen),
            company=await self._company(field, game),
            record=await self._record(player, chosen.player) if is_here else None,
            picks_rival=isinstance(field, model.DailyField),
            rival=await store.rivals_name(self._db, player.id, player.server) if is_here else None,
            nearest=nearest,
            has_more=len(above) + len(below) > model.MENU_SIZE,
        )

    async def _moves(
        self, game: Game, other: model.Finisher
    ) -> model.PartedTable | Question | None:
        try:
            await self._help.give(self._db, game.player, game.deal)
        except CountAtStake as at_stake:
            return await self._coach.question(at_stake.lost)
        their_moves = (await self._games.load(other.game)).moves
        parting = await self._worker.run(
            game.player, model.find_parting, game.played_line(), their_moves
        )
        if parting is None:
            return None
        step = step_at(game, ReviewLine.OWN, game.moves, parting.made)
        return model.PartedTable(parting=parting, step=step)

    async def pick(self, player: Player, game_id: int, other: int) -> model.Comparison:
        """Compare with someone from the menu. On a daily, they become the player's rival here."""
        _game, field = await self._own(player, game_id)
        if isinstance(field, model.DailyField):
            await self._other(field, player, other)
            async with self._db.transaction(other) as tx:
                await store.set_rival(tx, player.id, field.server, other)
        return await self.compare(player, game_id, other)

    async def remove_rival(self, player: Player) -> None:
        if player.server:
            await store.RIVALS.delete(self._db, player=player.id, server=player.server)

    async def _check_for_leavers(
        self, field: model.Field, offered: Sequence[model.Finisher]
    ) -> None:
        if field.server:
            players = [each.player for each in offered]
            await leavers.after_showing(self._db, field.server, players, self._clock())

    async def _company(self, field: model.Field, game: Game) -> model.Company | None:
        if (losing_move := losing_move_number(game.start(), game.moves)) is None:
            return None
        one_in = 1
        if isinstance(field, model.DailyField):
            finishers = (await standings_store.counts(self._db, _day_table(field))).total
            one_in = max(math.ceil(finishers / model.MOST_LINES), 1)
        others = await store.lines(self._db, field, game.player, one_in)
        return model.Company.among(others, game.moves[:losing_move], is_sample=one_in > 1)

    async def company(self, player: Player, game_id: int) -> model.Company | None:
        """Who else reached the position where a game was lost. None if it was not."""
        game, field = await self._own(player, game_id)
        return await self._company(field, game)

    async def _record(self, player: Player, other: int) -> model.Record | None:
        """None unless the standings here list them both."""
        assert player.server
        scores = []
        for who in (player.id, other):
            listing = (await servers.listings(self._db, who)).get(player.server)
            if listing is None or listing.hidden or listing.has_left:
                return None
            if not listing.is_in_use(unix_seconds(self._clock)):
                return None
            late = (await settled_store.late_tries(self._db, who)).get(player.server, {})
            results = counted(await daily_store.results_of(self._db, who), listing, late)
            scores.append({result.day: result.score for result in results})
        own, theirs = scores
        return model.Record.of(own, theirs)

    async def rival(self, player: Player, day: Day) -> model.Rival | None:
        """None until they have finished that date, and while the standings do not list them."""
        if player.server is None:
            return None
        if (picked := await store.rival_of(self._db, player.id, player.server)) is None:
            return None
        found = await store.find(self._db, self._daily_field(player.server, day), picked)
        if found and (record := await self._record(player, picked)):
            return model.Rival(name=found.name, score=found.score, record=record)
        return None

    async def step(self, player: Player, game_id: int, other: int, made: int) -> model.TheirStep:
        """Another player's game after `made` moves. That is help."""
        game, field = await self._own(player, game_id)
        chosen = await self._other(field, player, other)
        moves = (await self._games.load(chosen.game)).moves
        await self._help.give(self._db, player.id, game.deal)
        losing_move = losing_move_number(game.start(), moves)
        stops = stops_along(game, moves, {losing_move - 1, losing_move} if losing_move else set())
        return model.TheirStep(
            board=await self._boards.of(game),
            other=chosen,
            step=step_at(game, ReviewLine.OWN, moves, made, stops),
            stops=stops,
            is_losing=made + 1 == losing_move,
        )
