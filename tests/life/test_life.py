"""A server's life at random, against a plain model. `make soak` runs many more of them."""

import asyncio
import os
import random
import re
import shutil
from contextlib import AsyncExitStack
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.cli import copies
from bot.config.model import Config
from bot.features.daily import store as daily_store
from bot.features.daily.model import TryUsed
from bot.features.server.champion import MOVING
from bot.features.server.daily_post.model import EDITING, POSTING
from bot.features.standings import leavers
from bot.features.standings.model import SETTLING, Tab
from bot.game import days
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import transfer
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.discord import outbox_sender
from bot.platform.outbox import SENDING
from tests.life.model import DAY, Server, period, periods_ending_on
from tests.life.small_discord import CHAMPION, SmallDiscord, refusal
from tests.support.players import SERVER, plain_deal, play, player
from tests.support.postgres import scratch_database
from tests.support.services import NamedServices

SEEDS = range(int(os.getenv("TEST_LIVES", "6")))
STEPS = 70
PLAYERS = {name: replace(player(n), name=name) for n, name in enumerate(("Ann", "Ben", "Cy", "Di"))}
VIEWER = player(99)
ZONES = ["UTC", "America/New_York", "Asia/Tokyo", "Pacific/Auckland"]
# An opening of the plain deal, and the score after each number of its moves.
OPENING, SCORES = "7175261", [0, 0, 10, 10, 20, 40, 70, 110]
WORK = ("close finished dates", SETTLING, POSTING, EDITING, MOVING, SENDING)
TABS = {
    Tab.TODAY: ("day", 0),
    Tab.YESTERDAY: ("day", 1),
    Tab.THIS_WEEK: ("week", 0),
    Tab.LAST_WEEK: ("week", 7),
    Tab.THIS_MONTH: ("month", 0),
}


class Life:
    """Does each thing to the bot and to the model."""

    def __init__(self, location, folder, worker, clock, chance, databases):
        self.location, self.folder, self.worker = location, folder, worker
        self.clock, self.chance, self.databases = clock, chance, databases
        self.discord, self.model, self.running = SmallDiscord(), Server(clock()), AsyncExitStack()
        self.boards = {}  # each open try's, with how many moves it has had
        self.backup, self.deleted, self.restored_at = None, set(), None

    @property
    def config(self):
        return Config(database=self.location, backup_dir=str(self.folder))

    async def start(self):
        self.db = await self.running.enter_async_context(open_database(self.location))
        self.services = NamedServices(self.db, self.worker, self.clock, self.config, self.folder)
        self.running.push_async_callback(self.wait_for_discord)
        self.discord.connect(self.services.bot)
        await self.services.journal.catch_up()
        await installation.note_restore(
            self.db, unix_seconds(self.clock), self.services.bot.restore_listeners
        )
        await self.services.mark_up()

    async def set_up(self):
        await self.start()
        await self.services.departures.joined([SERVER])
        await self.services.configure(SERVER, recap_channel=5, champion_role=CHAMPION)

    async def wait_for_discord(self):
        await asyncio.gather(*self.services.bot.outbox_sender.in_flight)

    async def work(self):
        await self.services.run(*WORK)

    async def jump(self, length, *, is_down=False):
        await self.wait_for_discord()
        before = self.clock()
        for _ in range(0 if is_down else length // timedelta(hours=5)):
            self.clock.advance(hours=5)
            await self.services.mark_up()
        self.clock.now = before + length
        await self.services.mark_up()
        self.model.down += [(before, self.clock())] * is_down
        self.model.pass_time(self.clock())
        for name, (date, _) in list(self.model.open.items()):
            if days.day_of(date) <= days.last_closed(self.clock()):
                self.model.finish(name)

    async def become_quiet(self):
        self.discord.trouble, calm = None, 0
        while calm < 2:
            before = self.model.today, self.model.last_due, self.discord.requests
            await self.jump(timedelta(minutes=11))
            await self.work()
            await self.wait_for_discord()
            after = self.model.today, self.model.last_due, self.discord.requests
            calm = calm + 1 if after == before else 0

    async def play(self, name):
        """Begin or go on with a try, and usually give it up."""
        who, model = PLAYERS[name], self.model
        if name not in model.open:
            if name in model.away or model.today in model.played.get(name, ()):
                return
            if not await daily_store.load(self.db, days.day_of(model.today)):
                await plain_deal(self.db, days.day_of(model.today))
            try:
                self.boards[name] = await self.services.daily(who), 0
            except TryUsed:  # they have deleted it, and asking has listed them again
                model.played.setdefault(name, set())
                return
            model.begin(name)
        board, made = self.boards[name]
        upto = self.chance.randint(made, len(OPENING))
        board = await play(self.services, who, board, OPENING[made:upto])
        self.boards[name] = board, upto
        model.score(name, SCORES[upto])
        if self.chance.random() < 0.8:
            await self.services.play.give_up(who, board.game, board.revision)
            model.finish(name)

    async def everyone_plays(self, _):
        for name in PLAYERS:
            await self.play(name)

    async def minutes_pass(self, _):
        await self.jump(timedelta(minutes=self.chance.choice([5, 25, 200, 500])))

    async def a_day_passes(self, _):
        await self.jump(DAY)

    async def is_down_for_long(self, _):
        await self.jump(self.chance.choice([2, 5, 9, 20]) * DAY, is_down=True)

    async def does_its_work(self, _):
        await self.work()

    async def discord_has_trouble(self, _):
        ban = refusal(429, **{"Retry-After": "600"})
        self.discord.trouble = self.chance.choice(["slow", refusal(503), ban])
        await self.work()

    async def restarts(self, _):
        await self.running.aclose()
        await self.start()

    async def deletes_their_data(self, name):
        await self.services.erasure.erase(PLAYERS[name].id)
        self.model.delete(name)
        self.deleted.add(name)

    async def is_hidden_or_shown(self, name):
        change = "restore" if name in self.model.hidden else "hide"
        await self.services.configure(SERVER, **{change: PLAYERS[name]})
        self.model.hidden ^= {name}

    async def ask_who_has_left(self):
        await leavers.ask_about(self.db, SERVER, [*self.discord.away], self.clock() + DAY)
        await self.services.run(SENDING)
        await self.wait_for_discord()

    async def leaves(self, name):
        await self.become_quiet()
        self.discord.away.add(PLAYERS[name].id)
        self.discord.holders.discard(PLAYERS[name].id)
        await self.ask_who_has_left()
        self.model.leave(name)

    async def zone_is_moved(self, _):
        await self.check()
        zone = self.chance.choice(ZONES)
        await self.services.configure(SERVER, zone=zone)
        self.model.move_zone(zone)

    async def is_backed_up(self, _):
        await self.become_quiet()
        (self.folder / "backup.db").unlink(missing_ok=True)
        await transfer.back_up(self.db, self.folder / "backup.db", self.clock())
        self.backup, self.deleted = (deepcopy(self.model), dict(self.boards)), set()

    async def is_restored(self, name):
        if not self.backup or self.clock() - self.backup[0].now > 30 * DAY:
            await self.is_backed_up(name)
            return
        await self.become_quiet()
        await self.running.aclose()
        if is_postgres(self.location):
            empty = scratch_database(os.environ["TEST_POSTGRES_URL"])
            self.location = await self.databases.enter_async_context(empty)
            await copies.copy(self.config, str(self.folder / "backup.db"), self.location)
        else:
            await copies.restore(self.config, self.folder / "backup.db")
        model, boards = self.backup
        self.model, self.boards = self.model.restored(model, self.deleted), dict(boards)
        self.restored_at = self.model.today
        await self.start()
        await self.ask_who_has_left()
        await self.jump(timedelta())

    async def check(self, _=None):
        await self.become_quiet()
        await self.check_tables()
        await self.check_titles()
        self.check_posts()
        holders = {name for name, who in PLAYERS.items() if who.id in self.discord.holders}
        assert holders == self.model.role_holders()
        for name, who in PLAYERS.items():
            streak = await self.services.streaks.of_player(who.id, SERVER)
            assert (name, streak.current) == (name, self.model.streak(name))

    async def check_tables(self):
        for tab, (span, days_ago) in TABS.items():
            date = self.model.today - days_ago * DAY
            board = await self.services.leaderboards.leaderboard(VIEWER, tab)
            shown = {row.name: row.score for row in board.rows if row.name}
            last = period(span, date)
            if span != "day" and self.restored_at and last in self.model.titles:
                # A restore may have lost games. The title's winners still lead its table.
                if last in self.model.tables and (champions := self.model.champions(*last)):
                    best = max(shown.values())
                    assert {name for name in shown if shown[name] == best} >= champions.keys()
                    assert best == max(champions.values())
            else:
                assert (tab, shown) == (tab, self.model.table(span, date))

    async def check_titles(self):
        hall = await self.services.leaderboards.hall_of_fame(SERVER, 0)
        titles = [*hall.titles]
        for page in range(1, hall.pages):
            titles += (await self.services.leaderboards.hall_of_fame(SERVER, page)).titles
        shown = {
            (title.window.unit.value, days.date_of(title.window.first)): dict.fromkeys(
                title.champions.values(), title.score
            )
            for title in titles
            if title.champions
        }
        expected = {each: self.model.champions(*each) for each in self.model.titles}
        assert shown == {each: champions for each, champions in expected.items() if champions}

    def check_posts(self):
        model = self.model
        texts = {}
        for post in self.discord.posts.values():
            (page,) = post["embeds"]
            date = days.date_of(int(re.search(r"#(\d+)", page["title"])[1]))
            assert date not in texts, "a post was doubled"
            texts[date] = page["description"]
        finishers = model.table("day", model.today)
        is_due = model.last_due == model.today - DAY and all(date <= model.today for date in texts)
        if is_due and finishers:
            assert model.today in texts, sorted(texts)
        if is_due and (text := texts.get(model.today)):
            earlier, _, today = text.partition("**Today**")
            assert {name for name in PLAYERS if name in today} == finishers.keys()
            assert not any(name in text for name in model.hidden)
            for each in periods_ending_on(model.today - DAY):
                for name, total in model.champions(*each).items():
                    assert re.search(f"of the {each[0]}\\*\\*\n.*{name}.*\\*{total}\\*", earlier)


WEIGHTS = {
    Life.everyone_plays: 14,
    Life.play: 14,
    Life.a_day_passes: 14,
    Life.minutes_pass: 10,
    Life.is_down_for_long: 4,
    Life.does_its_work: 5,
    Life.discord_has_trouble: 3,
    Life.restarts: 2,
    Life.deletes_their_data: 2,
    Life.is_hidden_or_shown: 3,
    Life.leaves: 0.5,
    Life.zone_is_moved: 4,
    Life.is_backed_up: 2,
    Life.is_restored: 4,
    Life.check: 5,
}


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_servers_life(location, templates, tmp_path, worker, clock, monkeypatch, seed):
    monkeypatch.setattr(outbox_sender, "REQUEST_GAP_MS", 0)
    monkeypatch.setattr(outbox_sender, "BATCH_SECONDS", 0.001)
    monkeypatch.setattr(installation.time, "time", lambda: clock().timestamp())
    if not is_postgres(location):
        shutil.copy(templates / "empty.db", location)
    chance = random.Random(seed)
    clock.now = datetime(2026, 3, 20, tzinfo=UTC) + timedelta(hours=chance.randrange(24 * 14))
    async with AsyncExitStack() as databases:
        life = Life(location, tmp_path / "backups", worker, clock, chance, databases)
        async with life.running:
            await life.set_up()
            for step in chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=STEPS):
                name = chance.choice([*PLAYERS])
                print(f"{clock():%a %d %b %H:%M}", life.model.zone, step.__name__, name)
                await step(life, name)
            await life.check()
