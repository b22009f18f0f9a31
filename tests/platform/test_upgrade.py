"""What each release wrote opens whole on both databases."""

import asyncio
import logging
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.config.model import Config
from bot.features.challenge import CHALLENGE_TRY
from bot.features.daily.model import REPLAY
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import PostProblem, PostSchedule
from bot.features.standings import totals
from bot.features.standings.model import SETTLING, Tab
from bot.game.model import Player
from bot.game.store import games as game_store
from bot.game.store import players
from bot.platform.database import schema, transfer
from bot.platform.database.connect import open_database
from tests.support.players import OTHER_SERVER
from tests.support.released import FORMATS, RELEASES, contents, released_database
from tests.support.services import KINDS, NamedServices
from tests.support.stand_in import SERVER

# Where a table's columns from before 3.0 are now, if they moved.
MOVED = {
    "recaps": """(SELECT server, channel, hour, last_day - 1 AS last_day, problem, asked,
        considered_day - 1 AS considered_day FROM post_schedules)""",
    "recap_posts": """(SELECT server, day - 1 AS day, channel, message, digest, posted_at, changed
        FROM daily_posts)""",
    "outbox": """(SELECT REPLACE(topic, 'daily post', 'recap') AS topic, subject,
        part - CASE topic WHEN 'daily post' THEN 1 ELSE 0 END AS part,
        server, channel, urgency, version, sent, failures, doubt_since FROM outbox)""",
    "fair_deals": "(SELECT * FROM pooled_deals WHERE fair = 1)",
    "race_deals": "(SELECT * FROM pooled_deals WHERE fair = 0)",
}
MOVED_SINCE_FORMAT_1 = {
    "servers": """(SELECT server, zone, private_boards, channel AS recap_channel,
        hour AS recap_hour, last_day - 1 AS recap_day, problem AS recap_problem
        FROM servers JOIN post_schedules USING (server))""",
    "totals": "(SELECT * FROM totals WHERE server = 0)",
}
# Timers that were set by the machine's clock.
RESET = {
    *("challenges.numbered", "champion_roles.final"),  # and what nothing reads any more
    *("pace.name", "pace.next_at", "recent_posts.digest", "recent_posts.serial"),
    *("outbox.due_at", "outbox.waiting_since", "panels.edited_at", "recap_posts.checked_at"),
}
# Nothing reads these any more.
DROPPED_SINCE_3 = {
    *("games.reviewed", "tries.fatal_move", "excused_days.rationed"),
    *("settled_days.losing_move", "settled_days.lost_there"),
}
PROBLEMS = {
    "permission is missing: the bot needs View Channel, Send Messages and Embed Links in that "
    "channel.": PostProblem.FORBIDDEN,
    "its channel no longer exists. Pick another `recap_channel`.": PostProblem.GONE,
    "Discord was failing.": PostProblem.FAILING,
    "Discord refused it in that channel.": PostProblem.REFUSED,
}


@asynccontextmanager
async def as_released(release, location, tmp_path):
    async with (
        open_database(str(released_database(tmp_path, release)), migrate=False) as released,
        open_database(location, up_to=FORMATS[release]) as db,
    ):
        await transfer.copy(released, db)
        yield db


@pytest.fixture
async def format_1(location, tmp_path):
    async with as_released("1.0", location, tmp_path) as db:
        yield db


@pytest.mark.parametrize("release", RELEASES)
async def test_every_released_row_is_kept(release, location, tmp_path):
    moved, reset = (MOVED, RESET) if FORMATS[release] < FORMATS["3.0"] else ({}, set())
    reset = reset | DROPPED_SINCE_3 | {"recaps.hour", "servers.recap_hour", "post_schedules.hour"}
    moved = moved | (MOVED_SINCE_FORMAT_1 if release == "1.0" else {})
    async with as_released(release, location, tmp_path), open_database(location) as db:
        with closing(sqlite3.connect(tmp_path / "released.db")) as old:
            for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                described = old.execute(f"SELECT * FROM {table}").description
                names = [name for name, *_ in described if f"{table}.{name}" not in reset]
                if not (columns := ", ".join(names)):
                    continue
                rows = old.execute(f"SELECT {columns} FROM {table}")
                now = await db.read(f"SELECT {columns} FROM {moved.get(table, table)} AS now")
                assert set(rows) <= set(map(tuple, now)), table
            assert await db.read("SELECT 1 FROM games")


async def test_a_dailys_replay_stays_sealed_and_a_posts_problem_is_kept(format_1, location):
    ((game,),) = await format_1.read("SELECT MIN(id) FROM games WHERE kind = 'practice'")
    await format_1.write("UPDATE games SET day = 63 WHERE id = $1", game)
    for server, prose in enumerate(PROBLEMS):
        await format_1.write(
            "INSERT INTO servers VALUES ($1, 'UTC', 0, 5, 7, 62, $2)", server, prose
        )
    async with open_database(location) as db:
        assert (await game_store.load(db, KINDS, game)).kind is REPLAY
        for server, problem in enumerate(PROBLEMS.values()):
            schedule = PostSchedule(server=server, channel=5, hour=7, last_day=63, problem=problem)
            assert await post_store.load(db, server) == schedule


async def test_a_backup_before_the_upgrade_is_whole_and_changes_nothing(
    format_1, location, tmp_path
):
    await transfer.back_up(format_1, tmp_path / "before.db")
    assert await schema.readable_version(format_1, schema.migrations()) == 1
    async with open_database(str(tmp_path / "before.db")) as copy, open_database(location) as db:
        assert await contents(copy) == await contents(db)


async def test_results_keep_their_scores_and_places(format_1, location, worker, clock):
    await format_1.write("INSERT INTO hidden VALUES ($1, 10, 'p10')", SERVER)
    await format_1.write("UPDATE games SET kind = 'challenge' WHERE player = 3")
    old = await format_1.read(
        """SELECT RANK() OVER (ORDER BY score DESC), player, score
        FROM tries JOIN members USING (player)
        WHERE day = 63 AND player <> 10 ORDER BY score DESC, player"""
    )
    async with open_database(location) as db:
        services, upgraded = NamedServices(db, worker, clock, Config()), await contents(db)
        for tab in (Tab.TODAY, Tab.THIS_WEEK, Tab.THIS_MONTH, Tab.ALL_TIME):
            pages = [
                await services.leaderboards.leaderboard(
                    Player(id=1, name="p1", server=SERVER), tab, n
                )
                for n in (0, 1)
            ]
            rows = {(row.rank, row.player, row.score) for page in pages for row in page.rows}
            assert rows == set(map(tuple, old)) and pages[0].players == len(old) > 9
        for player in {row[1] for row in upgraded["tries"]}:
            await totals.refresh(db, player)
        shown = await db.read("SELECT * FROM totals WHERE hidden = 0")
        assert set(map(tuple, shown)) == upgraded["totals"]
        ((game,),) = await db.read("SELECT MIN(id) FROM games WHERE player = 3")
        assert (await game_store.load(db, KINDS, game)).kind is CHALLENGE_TRY


async def test_an_upgrade_shows_progress_and_can_be_interrupted(
    format_1, location, caplog, monkeypatch
):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(schema, "PROGRESS_SECONDS", 0.05)
    endless = """DELETE FROM games; CREATE TABLE slow AS
        WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) AS c FROM n"""
    scripts = schema.migrations()
    upgrading = asyncio.create_task(schema.migrate(format_1, [*scripts, endless]))
    async with asyncio.timeout(30):
        while f"step {len(scripts)} of {len(scripts)}, 0.1" not in caplog.text:
            await asyncio.sleep(0.01)
        upgrading.cancel()
        await asyncio.wait([upgrading])
    async with open_database(location) as db:
        assert len(await db.read("SELECT 1 FROM games")) == 22


async def test_servers_with_posts_are_known_to_have_the_bot_unless_they_removed_it(location):
    async with open_database(location, up_to=11) as db:
        for server in (1, 2):
            await db.write("INSERT INTO recap_posts VALUES ($1, 63, 5, 6, '')", server)
        await db.write("INSERT INTO departures VALUES (2, 0)")
        await db.write("INSERT INTO members (server, player, name) VALUES (3, 1, 'p1')")
    async with open_database(location) as db:
        assert (await contents(db))["joined_servers"] == {(1,)}


async def test_settled_ratings_enter_the_table_of_each_server_that_shows_them(
    location, worker, clock
):
    async with open_database(location, up_to=11) as db:
        for player, rating, deviation in ((1, 1400, 110.0), (2, 1600, 70.0), (3, 1900, 111.0)):
            sql = "INSERT INTO puzzle_ratings (player, rating, deviation) VALUES ($1, $2, $3)"
            await db.write(sql, player, rating, deviation)
            for server in (SERVER, OTHER_SERVER):
                sql = "INSERT INTO members (server, player, name) VALUES ($1, $2, 'p')"
                await db.write(sql, server, player)
        await db.write("INSERT INTO hidden VALUES ($1, 2, 'p')", OTHER_SERVER)
    async with open_database(location) as db:
        standings = NamedServices(db, worker, clock, Config()).leaderboards
        for server, expected in ((SERVER, [(1, 1600), (2, 1400)]), (OTHER_SERVER, [(1, 1400)])):
            table = await standings.leaderboard(
                Player(id=1, name="p", server=server), Tab.PUZZLES, 0
            )
            assert [(row.rank, row.score) for row in table.rows] == expected
            assert table.players == len(expected)


async def test_players_keep_their_auto_draw_and_an_old_loss_is_not_taken_as_unhelped(
    location, tmp_path
):
    async with as_released("2.1", location, tmp_path) as old:
        known = {player for (player,) in await old.read("SELECT player FROM games")}
        on = {
            player for (player,) in await old.read("SELECT player FROM players WHERE auto_draw = 1")
        }
        await old.write("DELETE FROM players WHERE auto_draw = 0")
        async with open_database(location) as db:
            now_on = {
                each for each in {*known, 5} if (await players.preferences(db, each)).auto_draw
            }
            assert known - on and now_on == {*on, 5}
            sql = "SELECT DISTINCT helped FROM games WHERE kind = 'practice' AND outcome <> 'won'"
            assert [tuple(row) for row in await db.read(sql)] == [(1,)]


async def test_the_hall_of_fame_begins_with_what_the_stored_data_proves(location, worker, clock):
    """Player 3 came to the server after player 1 had been given the role."""
    tables = {
        ("week", 40): {2: 50},  # its winner has played on, and so is no longer in it
        ("week", 54): {1: 900, 2: 800, 3: 1500},
        ("month", 1): {2: 50},
        ("month", 32): {1: 900, 2: 2000},
        ("day", 63): {1: 10},
    }
    async with open_database(location, up_to=15) as db:
        for (span, first), scores in tables.items():
            for player, score in scores.items():
                sql = "INSERT INTO totals VALUES ($1, $2, $3, $4, $5, 0, 0)"
                await db.write(sql, player, SERVER, span, first, score)
        for player in (1, 2, 3):
            await db.write("INSERT INTO members VALUES ($1, $2, $3)", SERVER, player, f"p{player}")
        await db.write("INSERT INTO champion_roles VALUES ($1, 7, 0, 54, 1, NULL)", SERVER)
        await db.write("INSERT INTO crowned VALUES ($1, 1, 7, 54)", SERVER)
    async with open_database(location) as db:
        services = NamedServices(db, worker, clock, Config())
        await services.run(SETTLING)
        titles = (await services.leaderboards.hall_of_fame(SERVER, 0)).titles
        assert [(each.window.first, each.champions) for each in titles] == [
            (54, {1: "p1"}),
            (32, {2: "p2"}),
        ]
        assert (await services.post_contents.post(SERVER, 59, "en")).is_forgotten


async def test_the_old_default_hour_stays_only_where_the_post_is_on(location):
    async with open_database(location, up_to=FORMATS["3.0"]) as db:
        for server, (channel, hour) in enumerate([(5, 9), (None, 9), (None, 7), (5, 7)]):
            schedule = PostSchedule(server=server, channel=channel, hour=hour)
            await post_store.SCHEDULES.insert(db, **vars(schedule))
    async with open_database(location) as db:
        assert [(await post_store.load(db, server)).hour for server in range(4)] == [9, 0, 7, 7]
