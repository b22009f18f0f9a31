"""The real bot and a real database, in simcord."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import discord
import pytest
import simcord

from bot.cli.demo_server.simulator import configure_simulator
from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.errors import EscalatorError
from bot.features.daily import store as daily_store
from bot.features.server.welcome import Welcomes
from bot.features.standings.model import SETTLING
from bot.game.model import Player
from bot.game.store import players as player_store
from bot.platform import timers
from bot.platform.discord.custom_ids import parse
from tests.support.clock import TODAY
from tests.support.double_tap import harm_from_second_tap
from tests.support.lines import best_line
from tests.support.players import play
from tests.support.screen import Screen
from tests.support.services import NamedServices

CONFIG = Config(shard_count=1, contact="host@example.com")


class Shown(Screen):
    """A screen that can be pressed."""

    def __init__(self, message):
        self.message = message
        payload = {
            "content": message.content,
            "flags": message.flags.value,
            "embeds": [embed.to_dict() for embed in message.embeds],
            "components": [
                row if isinstance(row, dict) else row.to_dict() for row in message.components
            ],
            "attachments": [attachment.to_dict() for attachment in message.attachments],
        }
        super().__init__(payload)
        self.check_limits()


class Person:
    def __init__(self, actor, channel):
        self.actor, self.channel, self.id = actor, channel, actor.id
        self._latest = {}  # each message as it was last drawn, since its menus' ids change

    def _answer(self, result):
        assert result.acknowledged
        self._latest[result.response.id] = Shown(result.response)
        if result.followups:  # a question closes, or a menu is redrawn
            controls = Shown(result.response).controls
            assert not controls or any(control["type"] != 2 for control in controls)
        (answer,) = result.followups or [result.response]
        return Shown(answer)

    def latest(self, screen):
        return self._latest.get(screen.message.id, screen)

    async def slash(self, name="escalator", **options):
        where = [self.channel] if self.channel else []
        return self._answer(await self.actor.slash(*where, name, **options))

    async def press(self, screen, which):
        custom_id = screen.id_of(which)
        after = self._answer(await self.actor.click(screen.message, custom_id=custom_id))
        assert not harm_from_second_tap(screen, custom_id, after), (
            screen.labels,
            which,
            after.labels,
        )
        return after

    async def tap_out(self, screen, choose=min):
        """Play to the end, choosing among the enabled buttons."""
        while screen.live:
            screen = await self.press(screen, choose(screen.moves))
        return screen

    async def challenge(self, screen):
        return await self.press(await self.press(screen, "Challenge"), "Post")

    async def review(self, screen):
        """The full review, whatever it costs."""
        review = await self.press(screen, "Review")
        is_question = any(":reveal:" in control["custom_id"] for control in review.controls)
        return await self.press(review, "Answer") if is_question else review

    async def set(self, label):
        return await self.press(await self.slash("escalator-settings"), label)

    async def choose(self, screen, label):
        """Choose from the first menu."""
        menu = next(control for control in screen.controls if "options" in control)
        (value,) = [
            option["value"]
            for option in menu["options"]
            if label in (option["value"], *screen.meanings(option["label"]))
        ]
        return await self.pick(screen, value, row=screen.rows.index([menu]))

    async def choose_game(self, screen, place):
        """Choose from the second menu, which lists games."""
        (menu,) = screen.rows[1]
        return await self.pick(screen, menu["options"][place]["value"], row=1)

    async def pick(self, screen, value, row=0):
        """Pick a channel, a role, a member, or an option by its value."""
        (menu,) = self.latest(screen).rows[row]
        return self._answer(
            await self.actor.select(screen.message, [value], custom_id=menu["custom_id"])
        )

    async def type_into(self, opening, text):
        """Fill in the form that `opening`, a click or a choice, brings up."""
        return self._answer(await self.actor.submit_modal(await opening, {"text": text}))

    async def play(self, screen, line):
        for move in line:
            screen = await self.press(screen, int(move))
        return screen

    async def give_up(self, screen):
        return await self.press(await self.press(screen, "Give up"), "Give up")

    async def suggestions(self, name, option, typed):
        return [
            c["value"] for c in await self.actor.autocomplete(self.channel, name, option, typed)
        ]


class World:
    def __init__(self, env, db, clock, services, new_services):
        self.services = services
        self.members = {}
        self.env, self.db, self.clock, self._new_services = env, db, clock, new_services
        self.server = env.create_guild("Home")
        self.channel = self.server.create_text_channel("games")
        manage = discord.Permissions(manage_guild=True)
        self._admins = self.server.create_role("Admins", permissions=manage)

    def person(self, name, admin=False, new=False):
        """Unless they are new they have turned Auto-draw off, so a line is one tap a move."""
        user = self.env.create_user(name)
        member = self.server.add_member(user, roles=[self._admins] if admin else [])
        if not new:
            with closing(sqlite3.connect(self.db.name)) as db, db:
                sql = "INSERT INTO players (player, style, auto_draw) VALUES (?, 'emoji', 0)"
                db.execute(sql, [user.id])
        self.members[name] = Person(member, self.channel)
        return self.members[name]

    def elsewhere(self, person):
        """The same person, on a new server."""
        server = self.env.create_guild("Away")
        return Person(server.add_member(person.actor.user), server.create_text_channel("games"))

    def in_dm(self, person):
        return Person(person.actor.user, None)

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        history = (channel or self.channel).history()
        return [Shown(message) for message in history if not message.flags.ephemeral]

    def latest(self, screen):
        """That message as it is now."""
        return next(post for post in self.posts() if post.message.id == screen.message.id)

    async def skip_ahead(self, person, screen, line):
        """Like `Person.play`, but only the last move is made by button, which is much faster."""
        game, revision, _ = parse(screen.id_of("Draw")).numbers
        for move in line[:-1]:
            board = await self.services.play.move(self.player(person), game, revision, int(move))
            revision = board.revision
        redrawn = await person.press(screen, "Draw")  # the press is stale
        return await person.press(redrawn, int(line[-1]))

    async def skip_to_end(self, person, screen, choose=min):
        """Like `Person.tap_out`, and as fast as `skip_ahead`."""
        game = await self.services.games.load(parse(screen.id_of("Draw")).numbers[0])
        auto_draw = (await player_store.preferences(self.services.db, person.id)).auto_draw
        position, taps = game.position(), ""
        while moves := position.moves():
            taps += "" if auto_draw and moves == [DRAW] else str(choose(moves))
            position = position.after(choose(moves))
        return await self.skip_ahead(person, screen, taps)

    def player(self, person):
        return Player(id=person.id, name=person.actor.name, server=self.server.id)

    def dms(self, person):
        return [Shown(message) for message in person.actor.user.dm_channel.history()]

    async def daily(self, day):
        return await daily_store.load(self.db, day)

    async def win_daily(self, person):
        board = await person.slash("escalator-daily")
        return await self.skip_ahead(person, board, best_line((await self.daily(TODAY)).deal))

    async def play_daily_unseen(self, person, line):
        """Much faster than by button."""
        who = self.player(person)
        await play(self.services, who, await self.services.daily(who), line)

    async def restart(self):
        self.clock.advance(seconds=1)
        self.services = self._new_services()
        await self.env.restart_bot(self.services.bot)
        await self.run_tasks()

    async def run_tasks(self):
        """Run every task, and again while what was sent gives any of them more to do."""
        for _ in range(10):
            await self.env.bot.dispatcher.run_now()
            await self.deliver()
            first = await timers.first_due(self.db, SETTLING, self.clock())
            if first is None or first > self.clock():
                return
        pytest.fail("the tasks never come to rest")

    async def deliver(self):
        """Send what is due in the outbox, and wait for it."""
        outbox_sender = self.env.bot.outbox_sender
        await outbox_sender.send_due()
        await asyncio.gather(*outbox_sender.in_flight)


@asynccontextmanager
async def running_world(db, worker, clock):
    def new_services():
        # On a clock that stands still, each paced request would wait longer than the last.
        with patch("bot.platform.discord.outbox_sender.REQUEST_GAP_MS", 0):
            services = NamedServices(db, worker, clock, CONFIG)
        # Tests run them by hand, on their own clock. simcord would wait for their sleeps.
        services.bot.dispatcher.start = lambda: None
        return services

    env = simcord.Env((services := new_services()).bot, settle_timeout=15)
    configure_simulator(env, clock)
    settle = env._settle_internal
    # simcord idles 50 ms after each action, which would be most of the suite's time.
    env._settle_internal = lambda **options: settle(**options | {"idle": 0.001, "timeout": 15})
    await env.start()
    await env.bot.dispatcher.run_now()
    try:
        world = World(env, db, clock, services, new_services)
        # Otherwise an admin's first command would have a follow-up in every test.
        await services.get(Welcomes).should_offer_set_up(world.server.id)
        yield world
    finally:
        await env.shutdown()
    # simcord also records the refusals that commands raise on purpose.
    raised = [getattr(error, "original", error) for error in env.errors]
    assert all(isinstance(error, EscalatorError) for error in raised), raised
