"""Who may compare with whom, their record, and the rival."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest

from bot.engine.rules import DRAW
from bot.features.coach.model import Question
from bot.features.compare.model import (
    Company,
    NobodyElseYet,
    NotAFinisher,
    NothingToCompare,
    Record,
    Rival,
)
from bot.features.daily import store as daily_store
from bot.features.standings.leavers import CHECKS
from bot.game import days
from bot.game.refusals import CountAtStake, NotYours
from tests.support.clock import TODAY
from tests.support.divisions import NEXT_MONDAY, pass_midnight, settle
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, finished
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, give_up, play, player
from tests.support.racing import start_race
from tests.support.released import contents
from tests.support.seeding import add_member, add_result, add_try

pytestmark = pytest.mark.usefixtures("known_dailies")
CAROL, DAVE = player(3), player(4)
BEST = best_line(NORMAL)


def sound_for(moves):
    return finished(NORMAL, BEST[:moves], max)


async def tried(db, who, line, day=TODAY):
    return (await add_try(db, who, await daily_store.load(db, day), line)).id


@pytest.fixture
async def games(db):
    """Dave has won, and Alice, Bob and Carol follow in the opposite order."""
    lines = {ALICE: sound_for(4), BOB: sound_for(14), CAROL: sound_for(30), DAVE: BEST}
    return {who: await tried(db, who, line) for who, line in lines.items()}


async def offered(services, who, game):
    return [each.name for each in (await services.comparisons.compare(who, game)).nearest]


async def test_it_opens_on_the_player_just_above_or_else_just_below(services, games):
    found = [await services.comparisons.compare(who, game) for who, game in games.items()]
    assert [each.other.name for each in found] == ["p2", "p3", "p4", "p3"]
    assert await offered(services, BOB, games[BOB]) == ["p4", "p3", "p1"]


@pytest.mark.parametrize("how", ["hidden", "deleted", "left"])
async def test_someone_who_is_gone_is_never_offered_or_a_rival(services, db, clock, games, how):
    await services.comparisons.pick(ALICE, games[ALICE], BOB.id)
    assert await services.comparisons.rival(ALICE, TODAY)
    pass_midnight(clock, TODAY + 1)
    await settle(services)  # so that the table itself keeps their place
    if how == "hidden":
        await services.configure(SERVER, hide=BOB)
    elif how == "deleted":
        await services.erasure.erase(BOB.id)
        assert str(BOB.id) not in repr(await contents(db))
    else:
        await services.leavers.note(SERVER, BOB.id, is_there=False)
    assert await offered(services, ALICE, games[ALICE]) == ["p4", "p3"]
    assert await services.comparisons.rival(ALICE, TODAY) is None
    with pytest.raises(NotAFinisher):
        await services.comparisons.pick(ALICE, games[ALICE], BOB.id)


async def test_nothing_is_shown_of_an_open_game_a_late_one_or_another_servers(
    services, db, clock, games
):
    open_, late, away = player(5), player(6), player(7, OTHER_SERVER)
    await tried(db, away, BEST)
    await services.daily(open_)
    board = await services.daily(late)
    pass_midnight(clock, TODAY + 1)
    await settle(services)
    await play(services, late, board, BEST)
    for other in (open_, late, away, ALICE):
        with pytest.raises(NotAFinisher):
            await services.comparisons.compare(ALICE, games[ALICE], other.id)
    assert await offered(services, late, board.game) == ["p4", "p3", "p2", "p1"]


async def test_only_a_player_whose_own_try_has_ended_here_may_compare(services, games):
    playing = player(5)
    board = await services.daily(playing)
    practice = await give_up(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)))
    for who, game in (
        (playing, board.game),
        (replace(ALICE, server=None), games[ALICE]),
        (replace(ALICE, server=OTHER_SERVER), games[ALICE]),
        (ALICE, practice.game),
    ):
        assert not await services.comparisons.is_offered(who, game)
        with pytest.raises(NothingToCompare):
            await services.comparisons.compare(who, game)
    with pytest.raises(NotYours):
        await services.comparisons.compare(playing, games[ALICE])


async def test_the_first_to_finish_is_told_so(services, db):
    with pytest.raises(NobodyElseYet):
        await services.comparisons.compare(ALICE, await tried(db, ALICE, BEST))


async def test_their_moves_wait_for_answer_and_not_for_the_date_to_close(services, games):
    game = games[ALICE]
    assert isinstance((await services.comparisons.compare(ALICE, game, DAVE.id)).moves, Question)
    with pytest.raises(CountAtStake):
        await services.comparisons.step(ALICE, game, DAVE.id, 0)
    assert not (await services.games.load(game)).helped
    await services.help.accept(ALICE, game)
    found = await services.comparisons.step(ALICE, game, DAVE.id, 999)
    assert (found.step.made, found.step.sight.score) == (len(BEST), NORMAL_BEST)


async def test_the_record_is_over_the_dailies_that_count_here_for_both(services, db, games):
    for day, own, theirs in ((1, 500, 400), (2, 500, 400), (3, 70, 70), (4, 900, None), (5, 9, 0)):
        await add_result(db, ALICE, TODAY - day, own)
        if theirs is not None:
            await add_result(db, BOB, TODAY - day, theirs)
    began_late = int(days.begins(TODAY - 4, "UTC").timestamp())
    await daily_store.TRIES.update(db, {"player": BOB.id, "day": TODAY - 5}, began_at=began_late)
    found = await services.comparisons.compare(ALICE, games[ALICE])
    assert found.record == Record(won=2, lost=1, tied=1)


async def test_the_rival_is_the_last_picked_on_that_server_once_they_have_played(
    services, db, games
):
    await services.comparisons.compare(ALICE, games[ALICE])
    assert await services.comparisons.rival(ALICE, TODAY) is None
    for other in (BOB, DAVE):
        await services.comparisons.pick(ALICE, games[ALICE], other.id)
    assert await services.comparisons.rival(ALICE, TODAY) == Rival(
        name="p4", score=NORMAL_BEST, record=Record(won=0, lost=1, tied=0)
    )
    for who in (ALICE, DAVE):
        await add_member(db, replace(who, server=OTHER_SERVER))
    assert await services.comparisons.rival(replace(ALICE, server=OTHER_SERVER), TODAY) is None
    assert await services.comparisons.rival(ALICE, TODAY + 1) is None
    assert str(DAVE.id) not in repr(await services.exported(ALICE))


async def test_a_crowd_gives_the_nearest_25_and_a_sample_of_company(services, db):
    lines = ["7777", sound_for(14), BEST]
    games = [await tried(db, player(n), lines[n % 3]) for n in range(60)]
    found = await services.comparisons.compare(player(1), games[1])
    scores = [each.score for each in found.nearest]
    assert found.has_more and scores == [NORMAL_BEST] * 12 + [found.board.sight.score] * 13
    assert found.company == Company(losing_move=21, reached=20, same_move=20, is_sample=False)
    with patch("bot.features.compare.model.MOST_LINES", 20):
        sample = await services.comparisons.company(player(1), games[1])
    assert sample.is_sample and 1 < sample.reached < 15


async def test_a_challenge_compares_its_tries_and_its_challengers_game(services):
    end = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), sound_for(14))
    await services.challenges.issue(ALICE, end.game, end.revision)
    await services.draw_by_hand(BOB)
    won = await play(services, BOB, await services.challenges.accept(BOB, end.game), BEST)
    await services.challenges.accept(CAROL, end.game)
    assert await offered(services, ALICE, end.game) == ["p2"]
    assert await offered(services, BOB, won.game) == ["p1"]
    await services.play.undo(ALICE, end.game, end.revision, 0)
    with pytest.raises(NobodyElseYet):
        await services.comparisons.compare(BOB, won.game)


@pytest.mark.parametrize("how", ["hidden", "left"])
@pytest.mark.parametrize("event", ["race", "challenge"])
async def test_someone_who_is_gone_is_not_offered_in_a_race_or_a_challenge(
    services, db, event, how
):
    if event == "race":
        race = await start_race(services, ALICE)
        enter = partial(services.races.join, race=race)
        own = await give_up(services, ALICE, await enter(ALICE))
    else:
        own = await give_up(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)))
        await services.challenges.issue(ALICE, own.game, own.revision)
        enter = partial(services.challenges.accept, challenge_id=own.game)
    for who in (BOB, CAROL):
        await add_member(db, who)
        await give_up(services, who, await enter(who))
    if event == "race":
        await services.race_results.end_now(race.id)
    assert sorted(await offered(services, ALICE, own.game)) == ["p2", "p3"]
    if how == "hidden":
        await services.configure(SERVER, hide=BOB)
    else:
        await services.leavers.note(SERVER, BOB.id, is_there=False)
    assert await offered(services, ALICE, own.game) == ["p3"]


async def test_a_rival_is_one_players_own(services, games):
    await services.comparisons.pick(ALICE, games[ALICE], DAVE.id)
    assert await services.comparisons.rival(BOB, TODAY) is None


async def test_a_late_finish_counts_in_the_record_as_it_stood(services, db, clock, games):
    pass_midnight(clock, TODAY + 1, hours=23, minutes=20)
    await tried(db, ALICE, sound_for(4), TODAY + 1)
    board = await services.daily(BOB)
    pass_midnight(clock, TODAY + 2)
    await settle(services)
    await play(services, BOB, board, BEST)
    found = await services.comparisons.compare(ALICE, games[ALICE], BOB.id)
    assert found.record == Record(won=1, lost=1, tied=0)


@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize("others", [25, 26])
async def test_the_menu_says_when_it_lacks_someone(services, db, others, place):
    own = await tried(db, ALICE, [BEST, "7"][place])
    for number in range(others):
        await tried(db, player(10 + number), sound_for(14))
    found = await services.comparisons.compare(ALICE, own)
    assert (len(found.nearest), found.has_more) == (25, others > 25)


async def test_discord_is_asked_whether_those_who_are_offered_are_still_there(services, games):
    await services.departures.joined([SERVER])
    await services.comparisons.compare(ALICE, games[ALICE])
    assert await services.queued(CHECKS) == [(who.id, SERVER) for who in (BOB, CAROL, DAVE)]


async def test_a_monday_offers_each_player_once_and_by_their_name_here(services, db, clock):
    pass_midnight(clock, NEXT_MONDAY)  # its week's table begins on the same day as its own
    await add_member(db, replace(BOB, name="away", server=OTHER_SERVER))
    own = await tried(db, ALICE, sound_for(4), NEXT_MONDAY)
    await tried(db, BOB, BEST, NEXT_MONDAY)
    assert await offered(services, ALICE, own) == ["p2"]


async def test_of_two_who_tie_above_the_later_is_nearer(services, db):
    own = await tried(db, ALICE, sound_for(4))
    for who in (CAROL, BOB):
        await tried(db, who, BEST)
    assert (await services.comparisons.compare(ALICE, own)).other.name == "p2"
    assert await offered(services, ALICE, own) == ["p3", "p2"]


async def test_a_try_that_was_late_only_on_another_server_is_offered_here(services, db, clock):
    await services.configure(SERVER, zone="Los Angeles")
    await add_member(db, replace(BOB, server=OTHER_SERVER))
    own = await tried(db, ALICE, sound_for(4))
    board = await services.daily(BOB)
    pass_midnight(clock, TODAY + 1)
    await settle(services)
    assert await services.leaderboards.late_try(replace(BOB, server=OTHER_SERVER), board)
    await play(services, BOB, board, BEST)
    assert await offered(services, ALICE, own) == ["p2"]


async def test_a_race_offers_its_own_racers_even_one_who_has_left_another_server(services, db):
    await add_member(db, replace(BOB, server=OTHER_SERVER))
    await services.leavers.note(OTHER_SERVER, BOB.id, is_there=False)
    for other in (CAROL, BOB):
        race = await start_race(services, ALICE)
        own = await give_up(services, ALICE, await services.races.join(ALICE, race))
        await give_up(services, other, await services.races.join(other, race))
        await services.race_results.end_now(race.id)
    assert await offered(services, ALICE, own.game) == ["p2"]


async def test_a_challenge_offers_only_its_own_tries(services):
    for challenger, other in ((ALICE, BOB), (CAROL, DAVE)):
        board = await services.deal(challenger, deal=str(NORMAL))
        end = await play(services, challenger, board, sound_for(14))
        await services.challenges.issue(challenger, end.game, end.revision)
        own = await give_up(services, other, await services.challenges.accept(other, end.game))
    assert await offered(services, DAVE, own.game) == ["p3"]


async def test_a_challengers_game_is_not_offered_once_it_is_reopened_or_ends_otherwise(services):
    line = next(line for line in map(sound_for, range(4, 30)) if line.endswith(str(DRAW)))
    end = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), line)
    await services.challenges.issue(ALICE, end.game, end.revision)
    own = await give_up(services, BOB, await services.challenges.accept(BOB, end.game))
    board = end
    while board.sight.score == end.sight.score:
        board = await services.play.undo(ALICE, board.game, board.revision, 0)
        with pytest.raises(NobodyElseYet):
            await services.comparisons.compare(BOB, own.game)
    await give_up(services, ALICE, board)
    with pytest.raises(NobodyElseYet):
        await services.comparisons.compare(BOB, own.game)


async def test_removing_a_rival_leaves_the_one_on_another_server(services, db, games):
    elsewhere = replace(ALICE, server=OTHER_SERVER)
    await services.comparisons.pick(ALICE, games[ALICE], DAVE.id)
    await services.comparisons.remove_rival(elsewhere)
    assert (await services.comparisons.rival(ALICE, TODAY)).name == "p4"
    await services.comparisons.remove_rival(ALICE)
    assert await services.comparisons.rival(ALICE, TODAY) is None


async def test_a_challenge_shows_the_record_only_on_its_own_server(services, db, games):
    end = await give_up(services, ALICE, await services.deal(ALICE, deal="12"))
    await services.challenges.issue(ALICE, end.game, end.revision)
    await give_up(services, BOB, await services.challenges.accept(BOB, end.game))
    elsewhere = replace(ALICE, server=OTHER_SERVER)
    for who in (elsewhere, replace(BOB, server=OTHER_SERVER)):
        await add_member(db, who)
    assert (await services.comparisons.compare(ALICE, end.game)).record
    assert (await services.comparisons.compare(elsewhere, end.game)).record is None


async def test_a_race_shows_no_unfinished_game_and_picks_no_rival(services, db):
    race = await start_race(services, ALICE)
    await add_member(db, BOB)
    own = await give_up(services, ALICE, await services.races.join(ALICE, race))
    await give_up(services, BOB, await services.races.join(BOB, race))
    await services.races.join(CAROL, race)
    with pytest.raises(NotAFinisher):
        await services.answered(services.comparisons.step, ALICE, own.game, CAROL.id, 0)
    assert (await services.comparisons.pick(ALICE, own.game, BOB.id)).rival is None
