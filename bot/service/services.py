"""Every service, built once around one database, one worker and one clock."""

from bot.service.admin import Admin
from bot.service.calendar import Clock
from bot.service.catalogue import Catalogue
from bot.service.challenges import Challenges
from bot.service.coach import Coach
from bot.service.cooldown import Cooldown
from bot.service.daily import DailyPlay
from bot.service.daily_deals import DailyDeals, Week
from bot.service.dealer import Dealer
from bot.service.personal import Personal
from bot.service.play import Play
from bot.service.recaps import Recaps
from bot.service.standings import Standings
from bot.service.streaks import Streaks
from bot.service.table import Table
from bot.service.upkeep import Backups, Upkeep
from bot.service.worker import Worker
from bot.store.database import Database


class Services:
    def __init__(
        self, db: Database, worker: Worker, clock: Clock, week: Week, backups: Backups | None = None
    ) -> None:
        table, streaks = Table(db, worker, clock), Streaks(db, clock)
        self.worker = worker
        self.cooldown = Cooldown(clock)
        self.dealer = Dealer(table, Catalogue())
        self.play = Play(table)
        self.coach = Coach(table, self.dealer)
        self.daily_deals = DailyDeals(table, week)
        self.daily = DailyPlay(table, self.daily_deals, self.dealer, streaks)
        self.standings = Standings(table, streaks)
        self.recaps = Recaps(db, clock, streaks)
        self.challenges = Challenges(table, self.dealer)
        self.admin = Admin(db, clock)
        self.personal = Personal(db, clock)
        self.upkeep = Upkeep(db, clock, backups)
