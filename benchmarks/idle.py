"""What 10,000 servers cost while nobody plays, and at a Monday's midnight."""

import asyncio
import os
import signal
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import cpu_seconds, until_idle
from bot.features.server import champion, panel
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import PostSchedule
from bot.game import days
from bot.game.model import Player
from bot.platform import installation
from bot.platform.database.connect import open_database
from tests.support.process import hosting, stored
from tests.support.seeding import add_result
from tests.support.stand_in import BOT, GUILD, TEXT_CHANNEL, WHEN, stand_in

SERVERS = [number << 23 for number in range(1, 10_001)]
WATCHED_BOT = (sys.executable, str(Path(__file__).with_name("watched_bot.py")))
IDLE_SECONDS = 120
MONDAY = days.monday_of(days.today(datetime.now(UTC), "UTC")) + 7


def _guild(server: int) -> dict[str, object]:
    roles = [
        {"id": str(server), "name": "@everyone", "permissions": "19456"},
        {"id": str(server + 2), "name": "Champion", "permissions": "0", "position": 1},
        {"id": str(server + 3), "name": "Bot", "permissions": str(1 << 28), "position": 2},
    ]
    member = {"user": BOT, "roles": [str(server + 3)], "joined_at": WHEN, "flags": 0}
    channels = [TEXT_CHANNEL | {"id": str(server + 1)}]
    return GUILD | {"id": str(server), "roles": roles, "members": [member], "channels": channels}


async def _set_up(db, server: int) -> None:
    """Three players played on Saturday and Sunday, and Sunday's post and panel are up to date."""
    for number in range(3):
        player = Player(id=server + 10 + number, name=f"p{number}", server=server)
        for day in (MONDAY - 2, MONDAY - 1):
            await add_result(db, player, day, 100 * (number + 1))
    async with db.transaction() as tx:
        posted = {"last_day": MONDAY - 1, "considered_day": MONDAY - 1}
        await post_store.save(tx, PostSchedule(server=server, channel=server + 1, hour=0, **posted))
        shown = {"message": 1, "day": MONDAY - 1, "players": 3, "asked": False}
        await panel.save(tx, panel.Panel(server=server, channel=server + 1, **shown))
        await champion.choose_role(tx, server, server + 2, 0)
        await tx.write("UPDATE champion_roles SET week = $1 WHERE server = $2", MONDAY - 14, server)


async def measure() -> None:
    with TemporaryDirectory() as folder:
        database = f"{folder}/idle.db"
        async with open_database(database) as db:
            await installation.give_id(db)
            for start in range(0, len(SERVERS), 100):
                await asyncio.gather(*(_set_up(db, each) for each in SERVERS[start : start + 100]))
        async with (
            stand_in() as discord,
            hosting(discord, Path(folder), database, WATCHED_BOT) as host,
        ):
            discord.guilds = [*map(_guild, SERVERS)]
            midnight = days.begins(MONDAY, "UTC")
            discord.ahead = (midnight - timedelta(hours=2)).timestamp() - time.time()
            bot = await host.run()
            await bot.logged("Ready as")
            await until_idle([bot.pid])
            await stored(database, "SELECT 1 FROM outbox LIMIT 1", lambda rows: not rows)
            before = cpu_seconds([bot.pid])
            await asyncio.sleep(IDLE_SECONDS)
            print(f"Idle: {(cpu_seconds([bot.pid]) - before) / IDLE_SECONDS:.2%} of a core")
            for name, moment in (("midnight", 0), ("half past", 30)):
                discord.ahead = (midnight + timedelta(minutes=moment)).timestamp() - time.time()
                os.kill(bot.pid, signal.SIGUSR1)
                await discord.slash(1, "escalator-help")  # which tells the bot the time
                await asyncio.sleep(IDLE_SECONDS)
                os.kill(bot.pid, signal.SIGUSR1)
                await asyncio.sleep(1)
                print(f"Two minutes from Monday's {name}. {bot.lines('Longest stall')[-1]}")
            print(f"{len(discord.posts):,} posts and {len(discord.edits):,} edits had been sent")
