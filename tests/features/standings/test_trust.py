import asyncio
import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.features.challenge import ChallengeUsed
from bot.features.daily.model import DailyResult
from bot.features.server.admin.model import InspectedTry
from bot.features.standings.model import Tab
from bot.game.model import HiddenPlayers
from bot.game.refusals import HiddenHere
from bot.game.store import servers
from tests.support.clock import TODAY
from tests.support.divisions import settle
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import (
    ALICE,
    BOB,
    OTHER_SERVER,
    SERVER,
    give_up,
    play,
    play_daily,
    player,
)
from tests.support.released import contents
from tests.support.seeding import add_result

pytestmark = pytest.mark.usefixtures("known_dailies")
AWAY = replace(ALICE, server=OTHER_SERVER)


async def listed(services, who=BOB, tab=Tab.TODAY):
    return [
        (row.name, row.score) for row in (await services.leaderboards.leaderboard(who, tab)).rows
    ]


async def test_being_hidden_outlasts_deleting_ones_data_until_an_admin_restores(
    services, db, clock
):
    await play_daily(services, db, ALICE)
    await services.configure(SERVER, hide=ALICE)
    for _ in range(2):
        await services.erasure.erase(ALICE.id)
        assert str(ALICE.id) not in repr(await contents(db))
        assert await servers.hidden(services.db, SERVER) == HiddenPlayers(players=[], nameless=1)
        clock.advance(days=1)
        end = await play_daily(services, db, AWAY, "win")
        with pytest.raises(HiddenHere):
            await services.sharing.claim(ALICE, end.game, SERVER)
        assert (await services.leaderboards.leaderboard(ALICE, Tab.TODAY)).viewer_hidden
        assert await listed(services) == [] and await services.sharing.claim(AWAY, end.game, 1)
    await services.erasure.erase(ALICE.id)
    await services.configure(SERVER, restore=ALICE)
    clock.advance(days=1)
    await play_daily(services, db, ALICE)
    assert await listed(services) == [("p1", 0)]


async def test_deleting_buys_no_second_challenge_try(services):
    end = await give_up(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)))
    await services.challenges.issue(ALICE, end.game, end.revision)
    tried = await services.challenges.accept(BOB, end.game)
    assert tried.deal is None and (await services.exported(BOB))["games"][0]["deal"] is None
    for who in (ALICE, BOB):
        await services.erasure.erase(who.id)
        with pytest.raises(ChallengeUsed):
            await services.challenges.accept(who, end.game)
    assert await services.challenges.accept(player(3), end.game)


@pytest.mark.parametrize(("second", "counts"), [(-1, True), (0, False)])
async def test_a_try_counts_only_where_its_date_had_not_ended(services, db, clock, second, counts):
    await services.configure(OTHER_SERVER, zone="Pago Pago")
    await listed(services, ALICE)
    clock.now = datetime(2026, 3, 5, tzinfo=UTC)
    clock.advance(seconds=second)
    board = await services.daily(AWAY)
    await play(services, AWAY, board, best_line(NORMAL))
    clock.advance(hours=9)
    # Moving this server's zone afterwards changes nothing that has happened.
    await services.configure(SERVER, zone="Los Angeles" if counts else "UTC-8")
    won = [("p1", NORMAL_BEST)]
    for tab in (Tab.YESTERDAY, Tab.THIS_WEEK, Tab.ALL_TIME):
        assert await listed(services, ALICE, tab) == won * counts
    assert len(await services.inspections.latest_tries(SERVER, ALICE.id)) == counts
    assert await listed(services, AWAY) == won
    assert (await services.leaderboards.leaderboard(replace(ALICE, server=None), Tab.YESTERDAY)).own


async def test_ties_are_listed_by_who_finished_first(services, clock):
    boards = {who: await services.daily(who) for who in map(player, (1, 2, 3))}
    for who in map(player, (3, 1, 2)):
        clock.advance(seconds=1)
        await give_up(services, who, boards[who])
    assert [name for name, _ in await listed(services)] == ["p3", "p1", "p2"]


async def test_inspect_gives_the_latest_with_their_times(services, db, clock):
    began = clock.now.timestamp()
    for day in range(12):
        board = await services.daily(ALICE)
        clock.advance(seconds=90 + day)
        await give_up(services, ALICE, board)
        clock.advance(days=1, seconds=-90 - day)
    tries = await services.inspections.latest_tries(SERVER, ALICE.id)
    assert tries == [
        InspectedTry(
            result=DailyResult(day=TODAY + n, score=0, best=NORMAL_BEST),
            began_at=began + 86400 * n,
            seconds=90 + n,
        )
        for n in range(11, 1, -1)
    ]
    assert await services.inspections.latest_tries(OTHER_SERVER, ALICE.id) == []


async def test_the_counts_stay_true_through_anything(services, db, clock):
    chance, people = (
        random.Random(3),
        [player(n, s) for n in range(6) for s in (SERVER, OTHER_SERVER)],
    )

    async def act(who):
        match chance.randrange(8):
            case 0:
                await services.configure(who.server, hide=who)
            case 1:
                await services.configure(who.server, hide=who)
                await services.configure(who.server, restore=who)
            case 2:
                await services.erasure.erase(who.id)
            case _:
                board = await services.daily(who)
                await give_up(
                    services, who, await play(services, who, board, "7175"[: chance.randrange(5)])
                )

    for _ in range(12):
        await asyncio.gather(*(act(chance.choice(people[n : n + 2])) for n in range(0, 12, 2)))
        clock.advance(days=chance.choice((1, 1, 3)))
        await settle(services)
    shown = "SELECT server, span, first_day, score FROM totals WHERE hidden = 0"
    totals = Counter(map(tuple, await db.read(shown)))
    counts = await db.read("SELECT * FROM score_counts WHERE players <> 0")
    assert len(totals) > 30 and totals == {tuple(row[:4]): row[4] for row in counts}


async def test_ones_own_page_and_the_share_beaten(services, db):
    for number in range(1, 26):
        await add_result(db, player(number), TODAY, 500 if number < 23 else 10, finished=-number)
    for number, page, beaten in ((13, 0, 3), (12, 1, 3), (3, 1, 3), (2, 2, 3), (24, 2, 0)):
        board = await services.leaderboards.leaderboard(player(number), Tab.TODAY, None)
        assert (board.page, board.beaten) == (page, beaten) and board.own in board.rows


async def test_a_new_name_shows_and_restoring_is_for_one_server(services, db):
    await play_daily(services, db, ALICE)
    assert await listed(services, replace(ALICE, name="Al")) == [("Al", 0)]
    for server in (SERVER, OTHER_SERVER):
        await services.configure(server, hide=ALICE)
    await services.configure(SERVER, restore=ALICE)
    assert (len(await listed(services)), await listed(services, AWAY)) == (1, [])


@pytest.mark.parametrize("ended", [True, False])
@pytest.mark.parametrize(("zone", "counts"), [("Tokyo", False), ("Los Angeles", True)])
async def test_a_day_is_settled_with_a_try_from_elsewhere_by_its_own_servers_zone(
    services, clock, known_dailies, zone, counts, ended
):
    await services.configure(SERVER, zone=zone)
    await services.configure(OTHER_SERVER, zone="Pago Pago")
    await listed(services, ALICE)
    clock.now = datetime(2026, 3, 5, 1, tzinfo=UTC)  # the 4th is over in Tokyo and in UTC
    board = await services.daily(AWAY)
    if ended:
        await play(services, AWAY, board, best_line(NORMAL))
    clock.advance(hours=8)
    await settle(services)
    assert await listed(services, BOB, Tab.YESTERDAY) == [("p1", NORMAL_BEST * ended)] * counts
    assert len(await services.inspections.latest_tries(SERVER, ALICE.id)) == counts
