"""How long a healthy server's posts take while something else is slow, with Discord's limits on."""

import asyncio
import math
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from itertools import count
from tempfile import TemporaryDirectory

from benchmarks.load import Seat, each_second, latencies
from benchmarks.processes import running
from benchmarks.races import lags
from tests.support.backlog import make_posts_due, make_reminders_due
from tests.support.stand_in import ADMIN, StandIn

SECONDS = 40
HEALTHY = {"server": 77, "channel": 78}
POST_SERVER = 79


async def _racer(discord: StandIn, **where: int) -> Seat:
    """Someone alone in a race of their own."""
    seat = Seat(discord)
    post = await discord.slash(seat.user, "escalator-race", where, difficulty="shuffle")
    seat.board = await discord.press(seat.user, post, "Join", **where)
    return seat


async def _reminders(discord: StandIn, path: str) -> list[Seat]:
    discord.limit("POST /users/@me/channels", 1, 45)
    await make_reminders_due(path, range(1, 26))
    return []


async def _one_channel(discord: StandIn, _: str) -> list[Seat]:
    return [await _racer(discord, server=500, channel=501) for _ in range(30)]


async def _failing_server(discord: StandIn, _: str) -> list[Seat]:
    discord.fail(r"/channels/6\d\d/", 500, times=math.inf)
    return [await _racer(discord, server=600, channel=601 + n) for n in range(30)]


async def _hundred_races(discord: StandIn, _: str) -> list[Seat]:
    return [await _racer(discord, server=1000 + n, channel=2000 + n) for n in range(100)]


async def _measure(name: str, disturb: Callable[[StandIn, str], Awaitable[list[Seat]]]) -> None:
    with TemporaryDirectory() as folder:
        async with running(path := f"{folder}/new.db") as bot:
            discord = bot.host.discord
            discord.limit("PATCH /channels/", 5, 5)
            discord.limit("POST /channels/", 5, 5)
            others = await disturb(discord, path)
            healthy = await _racer(discord, **HEALTHY)
            scores = []
            seconds = count()

            async def keep_changing() -> None:
                # A real game would end too soon, so this stands in for a tap in each race.
                with closing(sqlite3.connect(path, timeout=20)) as db, db:
                    sql = "UPDATE games SET revision = revision + 1 WHERE player = ?"
                    db.executemany(sql, [[seat.user] for seat in others])

            async def play() -> None:
                if next(seconds) % 2 == 0 and healthy.board.live:
                    before = healthy.board.score
                    await healthy.press([])
                    if healthy.board.score != before:
                        scores.append((time.monotonic(), healthy.user, healthy.board.score))

            load = asyncio.create_task(each_second(SECONDS, [keep_changing, play]))
            await asyncio.sleep(5)
            await make_posts_due(path, [POST_SERVER])
            due_at = time.monotonic()
            # The bot learns of another program's write within a minute, or when a setting changes.
            where = {"server": POST_SERVER, "channel": POST_SERVER}
            await discord.slash(ADMIN, "escalator-admin", where, recap_hour=0)
            await load
            await asyncio.sleep(5)
            (daily_post,) = [post for post in discord.posts if post["channel"] == POST_SERVER]
            behind = latencies(lags(discord.edits, scores, crowded=False))
            print(f"{name}: live edit {behind}; daily post {daily_post['at'] - due_at:.1f} s")


async def measure() -> None:
    await _measure("25 reminders behind a 45 s limit", _reminders)
    await _measure("30 races in one channel", _one_channel)
    await _measure("500s from one server's 30 races", _failing_server)
    await _measure("100 live races", _hundred_races)
