import asyncio
import gc
import logging
import os
import random
import secrets
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import settings

from bot.cli.logs import is_not_abandoned_connection
from bot.config.model import Config
from bot.game.store import players
from bot.platform.database.connect import is_postgres, open_database
from tests.support.clock import TODAY, Clock
from tests.support.lines import lucky_numbers
from tests.support.players import plain_deal
from tests.support.postgres import PASSWORD, scratch_database
from tests.support.process import hosting
from tests.support.seeding import add_deals_for_today
from tests.support.services import CachingWorker, NamedServices
from tests.support.stand_in import TOKEN, stand_in
from tests.support.world import running_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
logging.getLogger("asyncio").addFilter(is_not_abandoned_connection)  # as the bot does


def pytest_collection_modifyitems(items):
    """A long test that started last would leave the other processes idle."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("it cannot be done on Windows")
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("it can be done only on Linux")


def pytest_collection_finish():
    """Left as it is, the garbage collector takes a tenth of the tests' time."""
    gc.freeze()
    gc.set_threshold(30_000)


def pytest_sessionfinish(session):
    """CI has everything installed, so a skip there means that something is broken."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.getenv("TEST_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """A test that expects an error takes it off with `caplog.clear()`."""
    yield
    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record for record in records if record.levelno >= logging.ERROR]
    assert not errors, [(record.getMessage(), record.exc_info) for record in errors]


@pytest.fixture(autouse=True)
def seeded():
    """The bot's choice of practice deals and puzzles."""
    random.seed(1)


@pytest.fixture(autouse=True)
def lucky_shuffles(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lucky_numbers())


@pytest.fixture
def seeded_shuffles(lucky_shuffles, monkeypatch):
    """For tests of the search itself."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def worker():
    with closing(CachingWorker()) as worker:
        yield worker


@pytest.fixture
async def postgres_url():
    if not (server := os.getenv("TEST_POSTGRES_URL")):
        pytest.skip("no PostgreSQL server: set TEST_POSTGRES_URL to run these")
    async with scratch_database(server) as url:
        yield url


@pytest.fixture
def sqlite_path(tmp_path):
    return tmp_path / "escalator.db"


@pytest.fixture(params=["sqlite_path", "postgres_url"], ids=["sqlite", "postgres"])
def location(request):
    return str(request.getfixturevalue(request.param))


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    """Migrated SQLite files, which are much quicker to copy than to make."""
    folder = tmp_path_factory.mktemp("templates")

    async def make():
        async with open_database(str(folder / "empty.db")):
            pass
        async with open_database(str(folder / "dealt.db")) as db:
            await add_deals_for_today(db)
            for player in range(1, 21):  # so that a line is one tap a move
                await players.set_auto_draw(db, player, on=False)

    with ThreadPoolExecutor() as thread:  # the test that first asks may have a loop running
        thread.submit(asyncio.run, make()).result()
    return folder


@pytest.fixture
async def db(location, templates):
    if not is_postgres(location):
        shutil.copy(templates / "empty.db", location)
    async with open_database(location) as db:
        yield db


@pytest.fixture
def services(db, worker, clock):
    return NamedServices(db, worker, clock, Config())


@pytest.fixture
async def world(sqlite_path, templates, worker, clock):
    shutil.copy(templates / "empty.db", sqlite_path)
    async with open_database(str(sqlite_path)) as db, running_world(db, worker, clock) as world:
        yield world


@pytest.fixture
def alice(world):
    return world.person("alice")


@pytest.fixture
def bob(world):
    return world.person("bob")


@pytest.fixture
def admin(world):
    return world.person("admin", admin=True)


@pytest.fixture
async def one_date():
    """A real process has the real clock, so its test does not begin just before midnight."""
    if (left := -time.time() % 86400) < 90:
        await asyncio.sleep(left + 1)


@pytest.fixture
async def discord(one_date):
    async with stand_in() as discord:
        yield discord


@pytest.fixture
async def host(discord, tmp_path, sqlite_path, templates):
    shutil.copy(templates / "dealt.db", sqlite_path)
    async with hosting(discord, tmp_path, sqlite_path) as host:
        host.may_fork = True
        yield host
    for process in host.processes:
        for unwanted in (TOKEN, PASSWORD, "Traceback", " ERROR "):
            assert unwanted not in process.log, process.log


@pytest.fixture
async def known_dailies(db):
    for day in range(TODAY - 3, TODAY + 40):
        await plain_deal(db, day)
