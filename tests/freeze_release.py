"""python -m tests.freeze_release FOLDER: store what every later version must open.

That is a database with rows in every table, and a small backup with the journal that followed it.
"""

import asyncio
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config.model import Config
from bot.features.server.champion import GRANTS, MOVING
from bot.platform import failures, installation
from bot.platform.database.connect import open_database
from bot.platform.database.transfer import back_up
from bot.platform.worker import WorkerProcess
from tests.support.clock import TODAY, Clock
from tests.support.players import ALICE, BOB, SERVER, player
from tests.support.racing import add_known_race_deal
from tests.support.seeding import add_result
from tests.support.services import NamedServices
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
    await GRANTS.insert(world.db, server=AWAY, player=me.id, role=5, given_for=None)
    await world.services.departures.joined([world.server.id])
    await world.services.departures.removed(AWAY)
    await failures.note(world.db, MOVING, AWAY, world.clock(), "It timed out.", needs_host=False)
    await add_known_race_deal(world.db)


async def _freeze_backup_and_journal(folder, scratch, worker):
    config, clock, carol = Config(database=f"{scratch}/small.db"), Clock(), player(3)
    async with open_database(config.database) as db:
        services = NamedServices(db, worker, clock, config, config.backup_folder())
        await services.journal.catch_up()
        await services.mark_up()
        await installation.give_id(db)
        await installation.note_version_4(db, 1)
        for who in (ALICE, BOB, carol):
            await add_result(db, who, TODAY - 1, 100)
        await services.configure(SERVER, hide=carol)
        clock.advance(minutes=1)
        await back_up(db, folder / "backup.sqlite", clock())
        clock.advance(minutes=1)
        await services.erasure.erase(ALICE.id)
        await services.configure(SERVER, hide=BOB, restore=carol)
    shutil.copy(next(config.backup_folder().glob("*.journal")), folder)


async def main(folder):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, closing(WorkerProcess()) as worker:
        await _freeze_backup_and_journal(folder, scratch, worker)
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
