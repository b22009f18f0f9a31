"""The real services by name, for tests that need no Discord."""

import json

from bot.cli.assembly import build, features
from bot.features.account.service import Accounts
from bot.features.admin.service import Admin
from bot.features.challenge.service import Challenges
from bot.features.coach.service.coach import Coach
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.tries import Tries
from bot.features.practice.model import Wish
from bot.features.practice.service.games import Practice
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.race.service.fields import Fields
from bot.features.race.service.races import Races
from bot.features.recap.service import Recaps
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.records import Records
from bot.features.together.service import SharedBoards
from bot.game.service.dealer import Dealer
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.platform import installation

KINDS = {kind.name: kind for feature in features() for kind in feature.kinds}


class Services:
    def __init__(self, db, helper, clock, config):
        self.parts = parts = build(config, db, helper, clock)
        self.games, self.dealer, self.play = parts[Games], parts[Dealer], parts[Play]
        self.erasure, self.accounts, self.admin = parts[Erasure], parts[Accounts], parts[Admin]
        self.practice, self.coach = parts[Practice], parts[Coach]
        self.daily_deals, self.tries = parts[DailyDeals], parts[Tries]
        self.archive, self.sharing = parts[Archive], parts[Sharing]
        self.challenges, self.recaps = parts[Challenges], parts[Recaps]
        self.puzzles, self.attempts = parts[Puzzles], parts[Attempts]
        self.mistakes = parts[Mistakes]
        self.races, self.fields = parts[Races], parts[Fields]
        self.shared = parts[SharedBoards]
        self.standings, self.records = parts[Leaderboards], parts[Records]

    async def deal(self, who, private=None, **wish):
        return (await self.practice.play(who, Wish(**wish), private)).board

    async def daily(self, who):
        return (await self.tries.play(who)).board

    async def exported(self, who):
        return json.loads((await self.accounts.export(who.id))[1])

    async def mark_up(self):
        await installation.mark_up(self.parts.db, int(self.parts.clock().timestamp()))
