"""Rules that hold on every screen of the tour, which presses every action."""

import asyncio
import random
import re
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bot.features.standings.views import TODAYS_STANDINGS
from bot.game.buttons import NO_MOVE
from bot.platform.database.connect import open_database
from bot.platform.database.tables import StoredTable
from bot.platform.discord import client, double_taps
from bot.platform.discord.custom_ids import parse
from cogs import base
from tests.support import double_tap
from tests.support import world as worlds
from tests.support.approved import assert_approved
from tests.support.clock import Clock
from tests.support.lines import lucky_numbers
from tests.support.players import ALICE, BOB
from tests.support.tour import tour
from tests.support.transcript import Transcript

# The tour is made once, so one process should run all of these.
pytestmark = pytest.mark.xdist_group("tour")
BLUE = 1


async def undeclared(db, tables, players):
    found = set()
    for table in tables:
        for row in await db.read(table.select_sql):
            others = set(table.columns) - set(table.columns_naming_players)
            found |= {f"{table.name}.{column}" for column in others if row[column] in players}
    return found


async def record_tour(database, worker, patch):
    seen = SimpleNamespace(screens=[], pressed=set(), rearranged=set(), undeclared=set())
    seen.transcript = Transcript()

    def on_press(before, custom_id, after):
        seen.screens.append(after)
        return double_tap.harm_from_second_tap(before, custom_id, after)

    def on_answer(message, old_rows, pressed, is_guarded):
        safe = double_taps.avoid_double_tap(message, old_rows, pressed, is_guarded)
        seen.rearranged |= set() if safe is message else {pressed.split(":")[1]}
        return safe

    def on_parse(custom_id):
        seen.pressed.add(custom_id.split(":")[1])
        return parse(custom_id)

    random.seed(1)
    seen.transcript.follow_answers(patch)
    patch.setattr(client, "parse", on_parse)
    patch.setattr(worlds, "harm_from_second_tap", on_press)
    patch.setattr(base, "avoid_double_tap", on_answer)
    patch.setattr(secrets, "randbelow", lucky_numbers())
    async with open_database(database) as db, worlds.running_world(db, worker, Clock()) as world:

        async def look(name, screen, _person):
            players = {person.id for person in world.members.values()}
            seen.undeclared |= await undeclared(db, world.services.tables, players)
            seen.screens.append(screen)
            seen.transcript.add(screen, name)

        await tour(world, look)
        for sent in [*world.posts(), *world.dms(world.members["player"])]:
            seen.transcript.add(sent)
        seen.actions = set(world.env.bot.router.routes)
    return seen


@pytest.fixture(scope="module")
def seen(templates, worker, tmp_path_factory):
    database = shutil.copy(templates / "empty.db", tmp_path_factory.mktemp("tour"))
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, record_tour(str(database), worker, patch)).result()


def test_every_screen_reads_as_it_did_when_it_was_approved(seen):
    assert_approved("tour", str(seen.transcript))


def test_every_action_is_pressed_and_so_checked_against_a_double_tap(seen):
    # One is always disabled, and the other is only on posts that an earlier version made.
    assert seen.actions - seen.pressed == {NO_MOVE.name, TODAYS_STANDINGS.name}


def test_rows_change_places_only_round_the_question_before_a_mistake(seen):
    """My mistakes is in the last row, where the question has Answer."""
    assert seen.rearranged == {"mistakes", "skipmistake", "mistake"}


def test_a_screen_has_at_most_one_blue_button_or_else_its_moves_are_blue(seen):
    for screen in seen.screens:
        blue = [at for at, control in enumerate(screen.controls) if control.get("style") == BLUE]
        assert len(blue) <= 1 or (screen.live and max(blue) < 8), (screen.text, screen.labels)


def test_no_screen_uses_a_word_that_was_never_taught(seen):
    untaught = re.compile(r"(?i)\b(embed|seal|settled|provisional|twin|wrap)")
    for screen in seen.screens:
        assert not untaught.search(" ".join([screen.text, *screen.labels])), screen.text


def test_no_feature_stores_a_players_id_outside_its_declared_columns(seen):
    # An item in the outbox names its recipient only until it is sent.
    assert seen.undeclared <= {"outbox.subject"}


async def test_the_check_sees_columns_that_were_not_declared(db):
    matches = StoredTable(name="matches", key=("home", "away"), player_columns=("home",))
    await db.write("CREATE TABLE matches (home BIGINT, away BIGINT)")
    await matches.insert(db, home=ALICE.id, away=BOB.id)
    assert await undeclared(db, [matches], {ALICE.id, BOB.id}) == {"matches.away"}
