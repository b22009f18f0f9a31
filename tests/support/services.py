"""The real services by name, for tests that need no Discord."""

import json
from unittest.mock import patch

from bot.cli.assembly import build, features
from bot.engine.telling import first_telling
from bot.features.account.service import Accounts
from bot.features.admin.model import SettingChanges
from bot.features.admin.service.inspections import Inspections
from bot.features.admin.service.settings import Admin
from bot.features.challenge.service import Challenges
from bot.features.coach.service.coach import Coach
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.deal_pool import FairDealPool
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.tries import Tries
from bot.features.division.service.divisions import Divisions
from bot.features.practice.model import DealOptions
from bot.features.practice.service.practice import Practice
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.race.service.races import Races
from bot.features.race.service.results import RaceResults
from bot.features.recap.service.content import PostContents
from bot.features.recap.service.schedule import Recaps
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.stats.model import Span
from bot.features.stats.service import PlayerStats
from bot.features.together.service import SharedBoards
from bot.game.service.dealer import Dealer
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.play import Play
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


class NamedServices:
    def __init__(self, db, worker, clock, config, journal_folder=None):
        built = build(config, db, worker, clock, journal_folder)
        self.journal = built.journal
        self.get, self.bot, self.tables = built.get, built.bot, built.tables
        self.db, self.clock = db, clock
        # A daily is then only telling, and no test waits for a fair one unless it asks to.
        built.get(FairDealPool).size = 0
        self.accounts = built.get(Accounts)
        self.admin = built.get(Admin)
        self.archive = built.get(Archive)
        self.attempts = built.get(Attempts)
        self.challenges = built.get(Challenges)
        self.coach = built.get(Coach)
        self.daily_deals = built.get(DailyDeals)
        self.dealer = built.get(Dealer)
        self.divisions = built.get(Divisions)
        self.erasure = built.get(Erasure)
        self.games = built.get(Games)
        self.inspections = built.get(Inspections)
        self.mistakes = built.get(Mistakes)
        self.play = built.get(Play)
        self.practice = built.get(Practice)
        self.puzzles = built.get(Puzzles)
        self.race_results = built.get(RaceResults)
        self.races = built.get(Races)
        self.post_contents = built.get(PostContents)
        self.recaps = built.get(Recaps)
        self.shared = built.get(SharedBoards)
        self.sharing = built.get(Sharing)
        self.standings = built.get(Leaderboards)
        self.tries = built.get(Tries)

    async def deal(self, who, private=None, **options):
        return (await self.practice.play(who, DealOptions(**options), private=private)).board

    async def daily(self, who):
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
