"""Presses in races beside solo play at the same rate, and how far behind the posts run."""

import asyncio
import re
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import Seat, each_second, latencies, percentile
from benchmarks.processes import Running, running
from bot.platform.timers import LOOK_AGAIN
from tests.support.process import until

RACERS = 200
SECONDS = 15
ROUNDS = 3
LANE = re.compile(r"(\d+) [█░]+` (?:🏁 )?p(\d+)")
RESULT = re.compile(r"(\d+)` p(\d+)")


async def _press_on(seats: list[Seat]) -> tuple[list[float], list[tuple[float, int, int]]]:
    """Each presses once a second. Gives the times, and each new score with its moment and owner."""
    times = []
    scores = []

    async def press(seat: Seat) -> None:
        if seat.board.live:
            before = seat.board.score
            await seat.press(times)
            if seat.board.score != before:
                scores.append((time.monotonic(), seat.user, seat.board.score))

    await each_second(SECONDS, [partial(press, seat) for seat in seats])
    return times, scores


async def _solo(bot: Running) -> list[float]:
    seats = [await Seat(bot.host.discord).sit(private=True) for _ in range(RACERS)]
    return (await _press_on(seats))[0]


def lags(edits: list, scores: list[tuple[float, int, int]], crowded: bool) -> list[float]:
    """Until its post shows that score, or in a crowded race until the lead is as high."""
    shown = defaultdict(list)
    if crowded:  # it lists only the leaders, so only a new lead must show
        scores = [s for at, s in enumerate(scores) if all(s[2] > e[2] for e in scores[:at])]
    for moment, post in edits:
        for score, user in LANE.findall(post.text):
            shown[crowded or int(user)].append((moment, int(score)))
    return [
        next(at for at, seen in shown[crowded or user] if seen >= score and at >= moment - 0.2)
        - moment
        for moment, user, score in scores
    ]


async def _race(bot: Running, path: str, races: int) -> tuple[list[float], list[float]]:
    discord = bot.host.discord
    seats = [Seat(discord) for _ in range(RACERS)]
    posts = [await discord.slash(seat.user, "escalator-race") for seat in seats[:races]]
    for number, seat in enumerate(seats):
        seat.board = await discord.press(seat.user, posts[number % races], "Join")
    await asyncio.sleep(12)  # for the pool of deals to be refilled
    discord.edits.clear()
    times, scores = await _press_on(seats)
    await asyncio.sleep(8)
    behind = lags(discord.edits, scores, crowded=races == 1)
    discord.edits.clear()
    with closing(sqlite3.connect(path, timeout=20)) as db, db:  # in place of a ten-minute wait
        db.execute("UPDATE games SET closes_at = 1 WHERE closes_at > 0")
        db.execute("UPDATE races SET ends_at = ? WHERE ended = 0", [int(time.time())])
    await until(
        lambda: sum("Race over" in post.text for _, post in discord.edits) >= races,
        seconds=3 * LOOK_AGAIN.seconds,  # the bot was not told, so it has to look
    )
    told = {seat.user: seat.board.score for seat in seats}
    fields = {frozenset(seat.user for seat in seats[at::races]) for at in range(races)}
    for post in (post for _, post in discord.edits if "Race over" in post.text):
        listed = [(int(score), int(user)) for score, user in RESULT.findall(post.text)]
        (field,) = [users for users in fields if listed[0][1] in users]
        best = sorted((told[user] for user in field), reverse=True)[:10]
        if [score for score, _ in listed] != best or any(told[u] != s for s, u in listed):
            raise RuntimeError(f"A final post is wrong:\n{post.text}")
    return times, behind


async def measure() -> None:
    with TemporaryDirectory() as folder:
        async with running(path := f"{folder}/new.db") as bot:
            p99s = defaultdict(list)
            delays = defaultdict(list)
            for _ in range(ROUNDS):
                p99s["Solo"].append(percentile(await _solo(bot), 0.99))
                for name, races in (("One race of 200", 1), ("100 races of 2", 100)):
                    times, behind = await _race(bot, path, races)
                    p99s[name].append(percentile(times, 0.99))
                    delays[name] += behind
            for name, rounds in p99s.items():
                ratio = median(rounds) / median(p99s["Solo"])
                print(
                    f"{name}: p99 {median(rounds):.1f} ms ({ratio:.2f}× solo); rounds",
                    *(f"{r:.1f}" for r in rounds),
                )
            for name, behind in delays.items():
                print(f"{name}, post behind by: {latencies(behind)}")
            print("Every final post was right")
