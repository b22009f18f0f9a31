"""One player's or server's rows never stand for another's."""

from dataclasses import replace

import pytest

from bot.game.kinds import PRACTICE
from bot.game.model import Server
from bot.game.post_limit import MOST_POSTS, PostLimit
from bot.game.refusals import TooManyPosts
from bot.game.store import games as game_store
from bot.game.store import players, servers
from tests.support.lines import NORMAL, UNWINNABLE
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, give_up, play, player


async def finish_games(services, who, count):
    for _ in range(count):
        await give_up(services, who, await services.deal(who, wrap=False))


async def test_a_newcomer_is_counted_by_their_own_finished_games(services, db):
    await finish_games(services, BOB, 3)
    await finish_games(services, ALICE, 2)
    await services.deal(ALICE, wrap=False)
    assert (await players.preferences(db, ALICE.id)).newcomer
    assert not (await players.preferences(db, BOB.id)).newcomer


async def test_a_membership_is_that_of_one_player_on_one_server(services, db):
    await finish_games(services, BOB, 1)
    await services.deal(ALICE)
    await servers.enrol(db, BOB, 0)
    await servers.hide(db, SERVER, BOB.id, BOB.name)
    await servers.HIDDEN_DIGESTS.add(db, SERVER, BOB.id)
    found = await servers.membership(db, SERVER, ALICE.id, 0)
    assert (found.name, found.is_hidden, found.has_results) == (None, False, False)


async def test_a_servers_hidden_players_are_its_own(db):
    await servers.hide(db, OTHER_SERVER, BOB.id, BOB.name)
    await servers.HIDDEN_DIGESTS.add(db, OTHER_SERVER, player(3).id)
    await servers.hide(db, SERVER, ALICE.id, ALICE.name)
    hidden = await servers.hidden(db, SERVER)
    assert ([each.id for each in hidden.players], hidden.nameless) == ([ALICE.id], 0)


async def test_deleting_ones_data_hides_one_nowhere_new(db):
    await servers.hide(db, SERVER, BOB.id, BOB.name)
    await servers.remember_hidden(db, ALICE.id)
    assert not (await servers.membership(db, SERVER, ALICE.id, 0)).is_hidden


async def test_only_a_servers_own_unhidden_members_are_shown(db):
    for who in (ALICE, BOB, player(3, OTHER_SERVER)):
        await servers.enrol(db, who, 0)
        await players.set_auto_draw(db, who.id, on=True)
    await servers.hide(db, SERVER, BOB.id, BOB.name)
    shown = await db.read(f"SELECT s.player FROM {servers.shown_on_server('players')}", SERVER)
    assert [row["player"] for row in shown] == [ALICE.id]


async def test_a_change_of_zone_belongs_to_its_server(db):
    await servers.change_zone(db, Server(id=OTHER_SERVER, zone="Asia/Tokyo"), "UTC", 100)
    assert not (await servers.zone_history(db, SERVER)).earlier


async def test_the_limit_on_posts_is_for_one_player_and_lasts_five_minutes(services, db, clock):
    limit = services.get(PostLimit)
    for _ in range(MOST_POSTS):
        await limit.spend(db, ALICE.id, 1)
    await services.run("forget old posts")
    await limit.spend(db, BOB.id, 1)
    with pytest.raises(TooManyPosts):
        await limit.spend(db, ALICE.id, 1)
    clock.advance(seconds=301)
    await limit.spend(db, ALICE.id, 1)
    await services.run("forget old posts")
    assert len(await db.read("SELECT * FROM recent_posts")) == 1


async def test_winnable_losses_come_newest_first(services, db):
    ended = []
    for deal in (NORMAL, UNWINNABLE, 370):
        board = await play(services, ALICE, await services.deal(ALICE, deal=str(deal)), "7")
        ended.append((await give_up(services, ALICE, board)).game)
    found = await game_store.winnable_losses(db, [PRACTICE], ALICE.id, 10)
    assert [game.id for game in found] == [ended[2], ended[0]]


async def test_players_since_leaves_out_those_who_played_before(services, db):
    await services.deal(BOB)
    board = await services.deal(ALICE)
    assert await game_store.players_since(db, board.game) == {ALICE.id}


async def test_an_export_has_each_row_once_across_its_batches(services, db, monkeypatch):
    monkeypatch.setattr(players, "_BATCH", 2)
    game = await services.games.load((await services.deal(ALICE)).game)
    for extra in range(1, 3):
        await game_store.add(db, replace(game, id=game.id + extra, origin=None))
    batches = [rows async for rows in players.rows_of(db, game_store.GAMES, ALICE.id)]
    assert [row["id"] - game.id for rows in batches for row in rows] == [0, 1, 2]
