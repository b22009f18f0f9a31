import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config.model import Config
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import Mode
from bot.engine.telling import is_telling
from bot.features.admin.model import Changes
from bot.features.coach.model import NoHints, Track
from bot.features.practice.model import Wish
from bot.features.puzzle.model import NoMistakes
from bot.features.race import model, store
from bot.features.race.model import Shelf
from bot.features.race.service.stock import Stock
from bot.game.model import Outcome
from bot.game.progress import tally
from bot.game.refusals import HiddenHere, NothingToUndo, Sealed, Stale, TooManyPosts
from tests.support.lines import NORMAL, best_line, finished, losing_line, start
from tests.support.players import ALICE, BOB, SERVER, give_up, play, player
from tests.support.racing import VENUE, WINNING_TAPS, choices, start_race, stock_known_deal
from tests.support.services import Services

CAROL = player(3)


async def run(services, who, race, taps=WINNING_TAPS):
    return await play(services, who, await services.races.join(who, race), taps)


async def results(services, race):
    field = await services.fields.of(race.id)
    return [(racer.player, racer.place, racer.won) for racer in field.racers]


@given(st.integers(0, 45), st.randoms(use_true_random=False))
def test_a_lines_tally_is_that_of_its_position(good, chance):
    line = finished(NORMAL, best_line(NORMAL)[: good + 10], chance.choice)
    for made, position in enumerate(start(NORMAL).along(line)):
        assert tally(line[:made]) == (28 - CARDS_LEFT[position.shape], position.score)


async def test_the_score_wins_and_then_the_time_from_ones_own_join(services, clock):
    race = await start_race(services, ALICE)
    early = await services.races.join(ALICE, race)
    await give_up(services, CAROL, await run(services, CAROL, race, WINNING_TAPS[:5]))
    clock.advance(seconds=60)
    late = await services.races.join(BOB, race)
    await play(services, ALICE, early, WINNING_TAPS)
    clock.advance(seconds=59)
    await play(services, BOB, late, WINNING_TAPS)
    await services.races.end_early(ALICE, race.id)
    assert await results(services, race) == [
        (BOB.id, 1, True),
        (ALICE.id, 2, False),
        (CAROL.id, 3, False),
    ]
    assert [await store.record(services.parts.db, who.id) for who in (ALICE, BOB)] == [
        (1, 0),
        (1, 1),
    ]


async def test_at_the_deadline_unfinished_games_count_as_they_stand(services, clock):
    race = await start_race(services, ALICE, minutes=2)
    board = await run(services, ALICE, race, WINNING_TAPS[:20])
    await give_up(services, BOB, await run(services, BOB, race, WINNING_TAPS[:3]))
    clock.advance(seconds=119)
    assert not (await services.fields.race(race.id)).ended
    clock.advance(seconds=1)
    with pytest.raises(Stale) as late:
        await play(services, ALICE, board, WINNING_TAPS[20])
    assert (late.value.board.outcome, late.value.board.sight) == (Outcome.CLOSED, board.sight)
    with pytest.raises(model.RaceOver):
        await services.races.join(CAROL, race)
    await services.fields.end_overdue()
    assert await results(services, race) == [(ALICE.id, 1, True), (BOB.id, 2, False)]
    assert (await services.races.own_result(ALICE, race.id)).outcome is Outcome.CLOSED


async def test_a_win_needs_two_racers_and_a_score(services, clock):
    alone, idle = await start_race(services, ALICE), await start_race(services, ALICE)
    await run(services, ALICE, alone)
    for who in (BOB, CAROL):
        await services.races.join(who, idle)
    clock.advance(minutes=10)
    everyone = [*await results(services, alone), *await results(services, idle)]
    assert [won for *_, won in everyone] == [False] * 3


async def test_only_the_starter_ends_it_and_only_once_all_have_finished(services):
    race = await start_race(services, ALICE)
    board = await services.races.join(BOB, race)
    with pytest.raises(model.StillRacing):
        await services.races.end_early(ALICE, race.id)
    await give_up(services, BOB, board)
    with pytest.raises(model.NotTheStarter):
        await services.races.end_early(BOB, race.id)
    assert (await services.races.end_early(ALICE, race.id)).race.ended
    assert (await services.races.join(BOB, race)).deal == NORMAL


async def test_it_is_sealed_everywhere_until_it_ends(services, clock):
    race = await start_race(services, ALICE)
    board = await run(services, ALICE, race, WINNING_TAPS[:2])
    with pytest.raises(NoHints):
        await services.coach.hint(ALICE, board.game, board.revision)
    with pytest.raises(NothingToUndo):
        await services.play.undo(ALICE, board.game, board.revision, 0)
    end = await run(services, BOB, race, choices(losing_line(NORMAL)))
    at = (BOB, end.game, end.revision)
    for refused in (
        services.coach.review(*at),
        services.coach.step(*at, Track.BEST, 0),
        services.coach.retry(*at, Track.OWN, 0),
        services.challenges.issue(*at),
        services.dealer.replay(BOB, end.game),
        services.dealer.replay(CAROL, end.game),
    ):
        with pytest.raises(Sealed):
            await refused
    with pytest.raises(NoMistakes):
        await services.mistakes.next(BOB.id)
    with pytest.raises(model.StillRacing):
        await services.races.own_result(BOB, race.id)
    exported = await services.exported(BOB)
    assert end.deal is exported["games"][0]["deal"] is None and not exported["seen_deals"]
    clock.advance(minutes=10)
    assert (await services.coach.review(*at)).analysis.review.fatal
    assert (await services.exported(BOB))["games"][0]["deal"] == NORMAL
    assert (await services.mistakes.next(BOB.id)).attempt.game == end.game


async def test_two_processes_make_one_try_and_one_rematch(services, db, helper, clock):
    both = [services, Services(db, helper, clock, Config())] * 2
    race = await start_race(services, ALICE)
    boards = await asyncio.gather(*(each.races.join(BOB, race) for each in both))
    assert len({board.game for board in boards}) == 1
    clock.advance(minutes=10)
    await asyncio.gather(*(each.fields.end_overdue() for each in both))
    await stock_known_deal(db)
    asking = (each.races.rematch(player(n), VENUE, race.id) for n, each in enumerate(both))
    answers = await asyncio.gather(*asking, return_exceptions=True)
    (rematch,) = [answer.race for answer in answers if isinstance(answer, model.Field)]
    assert [a.race for a in answers if isinstance(a, model.RematchIsOn)] == [rematch.id] * 3


async def test_hidden_players_cannot_join_and_do_not_win(services, clock):
    race = await start_race(services, ALICE)
    await run(services, BOB, race)
    for who in (ALICE, player(4)):
        await run(services, who, race, WINNING_TAPS[: 9 if who is ALICE else 3])
    for who in (BOB, CAROL):
        await services.admin.change(SERVER, Changes(hide=who))
    await services.erasure.erase(CAROL.id)
    with pytest.raises(HiddenHere):
        await services.races.join(CAROL, race)
    clock.advance(minutes=10)
    assert await results(services, race) == [(ALICE.id, 1, True), (player(4).id, 2, False)]


async def test_deletion_takes_a_racer_off_and_buys_no_second_try(services):
    race = await start_race(services, ALICE)
    await run(services, ALICE, race, WINNING_TAPS[:4])
    assert (await services.exported(ALICE))["racers"][0]["race"] == str(race.id)
    await services.erasure.erase(ALICE.id)
    assert await results(services, race) == []
    with pytest.raises(model.RaceUsed):
        await services.races.join(ALICE, race)
    assert (await services.races.end_early(ALICE, race.id)).race.ended


async def test_races_challenges_and_shared_boards_share_one_limit(services, db, clock):
    end = await give_up(services, ALICE, await services.deal(ALICE))
    await services.challenges.issue(ALICE, end.game, end.revision, channel=VENUE.channel)
    await services.shared.start(ALICE, VENUE.channel, Wish(), None)
    await start_race(services, ALICE)
    await services.erasure.erase(ALICE.id)
    clock.advance(seconds=290)
    with pytest.raises(TooManyPosts) as refusal:
        await start_race(services, ALICE)
    assert await store.stocked(db) == {Shelf(): 1}
    await start_race(services, BOB)
    await services.shared.start(ALICE, VENUE.channel + 1, Wish(), None)
    clock.advance(seconds=refusal.value.until - clock().timestamp())
    assert await start_race(services, ALICE)


@pytest.mark.parametrize("minutes", [0, -5, 1441])
async def test_a_race_lasts_from_a_minute_to_a_day(services, minutes):
    with pytest.raises(model.BadMinutes):
        await start_race(services, ALICE, minutes)


async def test_deals_are_fresh_graded_and_telling_with_or_without_stock(services, db):
    easy, plain = Shelf(Mode.FACE_DOWN, Difficulty.EASY), Shelf(difficulty=Difficulty.SHUFFLE)
    services.parts[Stock].wanted = {easy: 1, plain: 1}
    await services.parts[Stock].refill()
    assert (await store.stocked(db)).keys() == {easy, plain}
    await db.write("DELETE FROM race_deals WHERE deal <> (SELECT MAX(deal) FROM race_deals)")
    races = [(await services.races.start(player(n), VENUE, easy, 5)).race for n in range(3)]
    assert len({race.deal for race in races}) == 3
    for race in races:
        deal = Deal.numbered(race.deal)
        assert grade(deal, False, easy.mode) is easy.difficulty and is_telling(deal, easy.mode)
        assert race.best == best_score(race.deal, False)
