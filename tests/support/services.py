"""The real services by name, for tests that need no Discord."""

import json
import re
from unittest.mock import patch

from bot.cli.assembly import build, features
from bot.engine.telling import first_telling
from bot.features.practice import DealOptions
from bot.features.server.admin.model import SettingChanges
from bot.features.stats.model import Span
from bot.features.stats.service import PlayerStats
from bot.game.deal_pool import DealPool
from bot.game.model import Player
from bot.game.refusals import CountAtStake
from bot.game.store import players as player_store
from bot.game.store.players import PLAYERS
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.outbox import OutboxItem
from bot.platform.worker import WorkerProcess

KINDS = {kind.name: kind for feature in features() for kind in feature.kinds}


def outbox_item(subject, part=0, **fields):
    plain = {"topic": "", "server": None, "channel": None, "version": 1, "sent": 0, "failures": 0}
    untried = {"waiting_since": 0, "maybe_sent_at": None}
    return OutboxItem(subject=subject, part=part, **plain | untried | fields)


def before_each_job(worker, meanwhile):
    """For a `with` block: `meanwhile` happens while a job is waiting for the worker."""
    run = worker.run

    async def run_late(*arguments):
        await meanwhile()
        return await run(*arguments)

    return patch.object(worker, "run", run_late)


class CachingWorker(WorkerProcess):
    """Searches each batch of shuffles for a daily only once, since most tests get the same ones."""

    def __init__(self):
        super().__init__()
        self._found = {}

    async def run_now(self, job, *args):
        if job is not first_telling:
            return await super().run_now(job, *args)
        if repr(args) not in self._found:
            self._found[repr(args)] = await super().run_now(job, *args)
        return self._found[repr(args)]


def snake_case(name):
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class NamedServices:
    def __init__(self, db, worker, clock, config, journal_folder=None):
        built = build(config, db, worker, clock, journal_folder)
        self.journal = built.journal
        self.get, self.bot, self.tables = built.get, built.bot, built.tables
        self.db, self.clock = db, clock
        # A deal is then found when it is needed, and a daily's is only telling.
        self.pool_sizes = dict(built.get(DealPool).sizes)
        built.get(DealPool).sizes.clear()
        self.run = built.bot.dispatcher.run_now
        self._by_name = {snake_case(type(each).__name__): each for each in built.by_type.values()}

    def __getattr__(self, name):
        """A service by its class's name, such as `race_results`."""
        return self._by_name[name]

    async def draw_by_hand(self, who):
        """Turn Auto-draw off, unless the player has settings, so that a line is one tap a move."""
        if not await PLAYERS.find(self.db, player=who.id):
            await player_store.set_auto_draw(self.db, who.id, on=False)

    async def deal(self, who, private=None, **options):
        await self.draw_by_hand(who)
        dealt = await self.answered(
            self.practice.play, who, DealOptions(**options), private=private
        )
        return dealt.board

    async def answered(self, call, *arguments, **options):
        """Call it, and press Answer if it asks before costing a count of rescues."""
        try:
            return await call(*arguments, **options)
        except CountAtStake as asked:
            await self.help.accept(Player(id=asked.lost.player, name=""), asked.lost.id)
            return await call(*arguments, **options)

    async def daily(self, who):
        await self.draw_by_hand(who)
        return (await self.tries.play(who)).board

    async def stats(self, who, viewer=None):
        return await self.get(PlayerStats).overview(who.id, viewer or who)

    async def dailies(self, who, span=Span.MONTH):
        return await self.get(PlayerStats).dailies(who.id, who, span)

    async def configure(self, server, **changes):
        return await self.admin.change(server, SettingChanges(**changes))

    async def exported(self, who):
        return json.loads((await self.accounts.export(who.id)).data)

    async def queued(self, topic):
        """The subject and part of each unsent item in the outbox."""
        sql = "SELECT subject, part FROM outbox WHERE topic = $1 AND version > sent ORDER BY 1, 2"
        return [tuple(row) for row in await self.db.read(sql, topic.name)]

    async def mark_up(self):
        await installation.mark_up(self.db, unix_seconds(self.clock))
