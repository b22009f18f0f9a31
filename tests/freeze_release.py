"""python -m tests.freeze_release FOLDER: store a database with rows in every table."""

import asyncio
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.features.server.champion import Grant, add_grant
from bot.platform.database.connect import open_database
from bot.platform.database.transfer import back_up
from bot.platform.worker import WorkerProcess
from tests.support.clock import Clock
from tests.support.racing import add_known_race_deal
from tests.support.tour import tour
from tests.support.world import running_world

AWAY = 1  # another server


async def _leave_things_in_play(world):
    me, gone = world.person("stayer"), world.person("leaver")
    await me.press(await me.slash(deal="650"), "Draw")
    await me.choose(await me.set("Reminder"), "8")
    await add_known_race_deal(world.db)
    await gone.press(await me.slash("escalator-race"), "Join")
    await gone.slash("escalator-daily")
    await gone.challenge(await gone.give_up(await gone.slash()))
    await world.services.configure(world.server.id, hide=world.player(gone))
    await world.services.erasure.erase(gone.id)
    await world.services.configure(AWAY, zone="Asia/Tokyo", champion_role=5)
    await add_grant(world.db, Grant(server=AWAY, player=me.id, role=5))
    await world.services.departures.joined([world.server.id])
    await world.services.departures.removed(AWAY)
    await add_known_race_deal(world.db)


async def main(folder):
    with TemporaryDirectory() as scratch, closing(WorkerProcess()) as worker:
        async with (
            open_database(f"{scratch}/release.db") as db,
            running_world(db, worker, Clock()) as world,
        ):

            async def freeze(name, *_):
                if name == "delete":  # the tour ends by deleting its player's data
                    await _leave_things_in_play(world)
                    await back_up(db, folder / "database.sqlite")

            await tour(world, freeze)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
