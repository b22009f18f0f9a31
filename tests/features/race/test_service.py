import asyncio
import secrets
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config.model import Config
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import Mode
from bot.engine.telling import is_telling
from bot.features.coach.model import NoHints
from bot.features.practice import DealOptions
from bot.features.race import model, store
from bot.features.race import store as race_store
from bot.features.race.model import RaceRecord
from bot.features.race.service import RacePosts
from bot.game import deal_pool
from bot.game.deal_pool import DealPool
from bot.game.model import DealKind, Outcome
from bot.game.progress import cards_cleared, score_of_line
from bot.game.refusals import HiddenHere, NothingToUndo, Sealed, Stale, TooManyPosts
from bot.platform import outbox
from bot.platform.clock import unix_seconds
from bot.platform.outbox import DeliveryFailure
from tests.support.lines import (
    NORMAL,
    UNWINNABLE,
    best_line,
    finished,
    losing_line,
    start,
)
from tests.support.players import ALICE, BOB, SERVER, give_up, play, player
from tests.support.racing import LOCATION, WINNING_TAPS, add_known_race_deal, choices, start_race
from tests.support.services import NamedServices, outbox_item

CAROL = player(3)


async def run(services, who, race, taps=WINNING_TAPS):
    return await play(services, who, await services.races.join(who, race), taps)


async def results(services, race):
    standings = await services.race_results.standings(race.id)
    return [(racer.player, racer.place, racer.won) for racer in standings.racers]


@given(st.integers(0, 45), st.randoms(use_true_random=False))
def test_a_lines_cards_and_score_are_those_of_its_position(good, chance):
    line = finished(NORMAL, best_line(NORMAL)[: good + 10], chance.choice)
    for made, position in enumerate(start(NORMAL).along(line)):
        assert cards_cleared(line[:made]) == 28 - CARDS_LEFT[position.shape]
        assert score_of_line(line[:made]) == position.score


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
    assert await store.record(services.db, ALICE.id) == RaceRecord(races=1, wins=0)
    assert await store.record(services.db, BOB.id) == RaceRecord(races=1, wins=1)


async def test_at_the_deadline_unfinished_games_count_as_they_stand(services, clock):
    race = await start_race(services, ALICE, minutes=2)
    board = await run(services, ALICE, race, WINNING_TAPS[:20])
    await give_up(services, BOB, await run(services, BOB, race, WINNING_TAPS[:3]))
    clock.advance(seconds=119)
    assert not (await services.race_results.race(race.id)).ended
    clock.advance(seconds=1)
    with pytest.raises(Stale) as late:
        await play(services, ALICE, board, WINNING_TAPS[20])
    assert (late.value.board.outcome, late.value.board.sight) == (Outcome.CLOSED, board.sight)
    with pytest.raises(model.RaceOver):
        await services.races.join(CAROL, race)
    await services.race_results.end_overdue()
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
    await services.races.end_early(ALICE, race.id)
    assert (await services.race_results.race(race.id)).ended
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
        services.challenges.issue(*at),
        services.dealer.replay(ALICE, board.game),
        services.dealer.replay(ALICE, end.game),
    ):
        with pytest.raises(Sealed):
            await refused
    with pytest.raises(Stale):
        await services.answered(services.coach.review, ALICE, board.game, board.revision)
    with pytest.raises(model.StillRacing):
        await services.races.own_result(BOB, race.id)
    exported = await services.exported(BOB)
    assert end.deal is exported["games"][0]["deal"] is None and not exported["seen_deals"]
    clock.advance(minutes=10)
    assert (await services.exported(BOB))["games"][0]["deal"] == NORMAL


async def test_two_processes_make_one_try_and_one_rematch(services, db, worker, clock):
    both = [services, NamedServices(db, worker, clock, Config())] * 2
    race = await start_race(services, ALICE)
    boards = await asyncio.gather(*(each.races.join(BOB, race) for each in both))
    assert len({board.game for board in boards}) == 1
    clock.advance(minutes=10)
    await asyncio.gather(*(each.race_results.end_overdue() for each in both))
    await add_known_race_deal(db)
    asking = (each.races.rematch(player(n), LOCATION, race.id) for n, each in enumerate(both))
    answers = await asyncio.gather(*asking, return_exceptions=True)
    (rematch,) = [answer for answer in answers if isinstance(answer, model.Race)]
    assert [a.race for a in answers if isinstance(a, model.RematchIsOn)] == [rematch.id] * 3


async def test_hidden_players_cannot_join_and_do_not_win(services, clock):
    race = await start_race(services, ALICE)
    await run(services, BOB, race)
    for who in (ALICE, player(4)):
        await run(services, who, race, WINNING_TAPS[: 9 if who is ALICE else 3])
    for who in (BOB, CAROL):
        await services.configure(SERVER, hide=who)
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
    await services.races.end_early(ALICE, race.id)
    assert (await services.race_results.race(race.id)).ended


async def test_races_challenges_and_shared_boards_share_one_limit(services, db, clock):
    end = await give_up(services, ALICE, await services.deal(ALICE))
    await services.challenges.issue(ALICE, end.game, end.revision, channel=LOCATION.channel)
    await services.shared_boards.start(ALICE, LOCATION.channel, DealOptions(), private=None)
    await start_race(services, ALICE)
    await services.erasure.erase(ALICE.id)
    clock.advance(seconds=290)
    with pytest.raises(TooManyPosts) as refusal:
        await start_race(services, ALICE)
    assert await deal_pool.counts(db) == {DealKind(): 1}
    await start_race(services, BOB)
    await services.shared_boards.start(ALICE, LOCATION.channel + 1, DealOptions(), private=None)
    clock.advance(seconds=refusal.value.until - clock().timestamp())
    assert await start_race(services, ALICE)


@pytest.mark.parametrize("minutes", [0, -5, 1441])
async def test_a_race_lasts_from_a_minute_to_a_day(services, minutes):
    with pytest.raises(model.BadMinutes):
        await start_race(services, ALICE, minutes)


async def test_deals_are_fresh_graded_and_telling_with_or_without_a_pool(
    services, db, seeded_shuffles
):
    easy, plain = (
        DealKind(mode=Mode.FACE_DOWN, difficulty=Difficulty.EASY),
        DealKind(difficulty=Difficulty.SHUFFLE),
    )
    services.get(DealPool).sizes = {easy: 1, plain: 1}
    await services.get(DealPool).refill()
    assert (await deal_pool.counts(db)).keys() == {easy, plain}
    await db.write("DELETE FROM pooled_deals WHERE deal <> (SELECT MAX(deal) FROM pooled_deals)")
    races = [await services.races.start(player(n), LOCATION, easy, 5) for n in range(3)]
    assert len({race.deal for race in races}) == 3
    for race in races:
        deal = Deal.numbered(race.deal)
        assert grade(deal, False, easy.mode) is easy.difficulty and is_telling(deal, easy.mode)
        assert race.best == best_score(race.deal, False)


async def test_a_rematch_keeps_the_mode_the_difficulty_and_the_length(services, db, clock):
    rules = DealKind(mode=Mode.FACE_DOWN, difficulty=Difficulty.HARD)
    race = await start_race(services, ALICE, 7, rules)
    with pytest.raises(model.StillRacing):
        await services.races.rematch(BOB, LOCATION, race.id)
    clock.advance(minutes=7)
    await add_known_race_deal(db, rules)
    rematch = await services.races.rematch(BOB, LOCATION, race.id)
    board = await services.races.join(BOB, rematch)
    assert (board.sight.mode, board.difficulty, board.sight.wrap) == (Mode.FACE_DOWN, "hard", False)
    assert board.sealed_until == clock.now + timedelta(minutes=7)


async def test_equal_scores_in_equal_times_share_the_win(services):
    race = await start_race(services, ALICE)
    for who, taps in ((ALICE, 9), (BOB, 9), (CAROL, 3)):
        await run(services, who, race, WINNING_TAPS[:taps])
    services.clock.advance(minutes=10)
    stored = await store.racers(services.db, race)
    tied = [replace(racer, game=stored[0].game, outcome=Outcome.CLOSED) for racer in stored]
    final = race.finish(tied, race.ends_at)
    assert [(racer.place, racer.won) for racer in final.racers] == [
        (1, True),
        (1, True),
        (3, False),
    ]


async def test_an_unfinished_racers_time_runs_to_the_end(services, clock):
    race = await start_race(services, ALICE)
    await run(services, ALICE, race, WINNING_TAPS[:5])
    board = await run(services, BOB, race, WINNING_TAPS[:5])
    clock.advance(minutes=9)
    await give_up(services, BOB, board)
    clock.advance(hours=1)
    final = await services.race_results.standings(race.id)
    seconds = [(r.player, round(final.race.milliseconds_taken(r) / 1000)) for r in final.racers]
    assert seconds == [(BOB.id, 540), (ALICE.id, 600)]


async def test_only_a_racer_has_a_result(services, clock):
    race = await start_race(services, ALICE)
    clock.advance(minutes=10)
    with pytest.raises(model.DidNotRace):
        await services.races.own_result(BOB, race.id)


async def test_a_race_that_could_not_be_posted_is_withdrawn_unless_someone_joined(services):
    empty, joined = await start_race(services, ALICE), await start_race(services, ALICE)
    board = await services.races.join(BOB, joined)
    for race in (empty, joined):
        await store.remove_if_empty(services.db, race.id)
    with pytest.raises(model.RaceGone):
        await services.race_results.race(empty.id)
    assert (await services.race_results.standings_for_game(BOB.id, board.game)).race == joined


async def test_a_post_is_queued_only_when_its_race_has_changed(services, db):
    posts = services.get(RacePosts)
    race = await start_race(services, ALICE)

    async def changed():
        await outbox.cancel_for_server(db, SERVER)
        await posts.enqueue_changed()
        return await services.queued(model.EDITS) == [(race.id, 0)]

    assert not await changed()
    board = await services.races.join(BOB, race)
    assert await changed() and not await changed()
    await play(services, BOB, board, WINNING_TAPS[0])
    assert await changed()


@pytest.mark.parametrize("event", ["its end", "a racer's deletion"])
async def test_a_post_is_queued_at(services, clock, event):
    race = await start_race(services, ALICE)
    await services.races.join(BOB, race)
    clock.advance(minutes=10)
    await (
        services.race_results.end_overdue() if "end" in event else services.erasure.erase(BOB.id)
    )
    assert await services.queued(model.EDITS) == [(race.id, 0)]


async def test_a_refused_post_can_be_edited_only_while_its_token_lasts(services, db, clock):
    posts = services.get(RacePosts)
    race = await start_race(services, ALICE, minutes=60)
    clock.advance(minutes=5)
    await posts.note_post(race.id, 7, "token", follow_up=True)
    await race_store.update(services.db, race.id, editable=False)
    clock.advance(seconds=model.TOKEN_SECONDS - 1)
    await services.run("forget old tokens")
    race = await store.load(db, race.id)
    assert (race.message, race.follow_up, posts.usable_token(race)) == (7, True, "token")
    assert posts.can_edit(race)
    clock.advance(seconds=2)
    await services.run("forget old tokens")
    assert not posts.can_edit(race) and (await store.load(db, race.id)).token is None


async def test_only_a_lasting_failure_stops_the_edits(services, db):
    posts = services.get(RacePosts)
    race = await start_race(services, ALICE)
    assert not posts.can_edit(race)
    await race_store.update(services.db, race.id, message=7)
    await posts.on_failure(outbox_item(race.id), DeliveryFailure.TEMPORARY)
    assert posts.can_edit(await store.load(db, race.id))
    await posts.note_post(race.id, 7, "token", follow_up=False)
    await posts.on_failure(outbox_item(race.id), DeliveryFailure.NOT_FOUND)
    assert not posts.can_edit(await store.load(db, race.id))


@pytest.mark.parametrize("minutes", [1, model.MOST_MINUTES])
async def test_the_shortest_and_the_longest_race_are_allowed(services, minutes):
    assert (await start_race(services, ALICE, minutes)).minutes == minutes


async def test_a_race_that_is_ended_early_ends_then(services, clock):
    race = await start_race(services, ALICE, 7)
    await run(services, ALICE, race)
    clock.advance(minutes=1)
    await services.races.end_early(ALICE, race.id)
    assert (await services.race_results.race(race.id)).ends_at == unix_seconds(clock)


async def test_a_new_races_token_can_edit_its_post_until_it_expires(services, clock):
    race = await start_race(services, ALICE, 30)
    now = unix_seconds(clock)
    assert race.usable_token(now + model.TOKEN_SECONDS - 1) == LOCATION.token
    assert race.usable_token(now + model.TOKEN_SECONDS) is None


async def test_a_rush_on_one_kind_of_deal_does_not_hold_up_another(services, monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda _: UNWINNABLE - 1)  # no hard deal turns up
    pool = services.get(DealPool)
    rush = asyncio.create_task(pool.wait_for(DealKind(difficulty=Difficulty.HARD)))
    await asyncio.sleep(0)
    await asyncio.wait_for(pool.wait_for(DealKind(difficulty=Difficulty.SHUFFLE)), 20)
    assert not rush.done()
    monkeypatch.undo()
    await add_known_race_deal(services.db, DealKind(difficulty=Difficulty.HARD))
    await rush


@pytest.mark.parametrize("other", [{"mode": Mode.FACE_DOWN}, {"difficulty": Difficulty.HARD}])
async def test_a_deal_for_other_rules_is_not_taken_from_the_pool(services, db, other):
    await add_known_race_deal(db, DealKind(**other))
    async with db.transaction() as tx:
        assert await services.get(DealPool).take(tx, DealKind()) is None


async def test_a_result_and_a_deletion_touch_only_their_own_races(services, clock):
    first, second = [await start_race(services, ALICE, minutes) for minutes in (1, 9)]
    for race in (first, second):
        await run(services, ALICE, race)
    await run(services, BOB, first)
    clock.advance(minutes=1)
    await results(services, first)
    assert await results(services, second) == [(ALICE.id, None, False)]
    assert [race.id for race in await store.joined_by(services.db, BOB.id)] == [first.id]


async def test_a_cancelled_race_is_not_scored_when_its_time_runs_out(services, clock):
    race = await start_race(services, ALICE)
    for who in (ALICE, BOB):
        await play(services, who, await services.races.join(who, race), WINNING_TAPS[0])
    await services.race_results.cancel(race.id)
    clock.advance(minutes=10)
    await services.race_results.end_overdue()
    assert (await services.stats(BOB)).races.races == 0


async def test_hiding_a_player_edits_their_latest_races(services, db, clock, monkeypatch):
    monkeypatch.setattr("bot.features.race.service.EDITED_ON_HIDING", 1)
    for _ in range(2):
        latest = await start_race(services, ALICE)
        await services.races.join(BOB, latest)
    await services.configure(SERVER, hide=BOB)
    assert await services.queued(model.EDITS) == [(latest.id, 0)]


async def test_the_digest_of_a_racer_who_deleted_their_data_goes_when_the_race_ends(services, db):
    race = await start_race(services, ALICE)
    await services.races.join(BOB, race)
    await services.erasure.erase(BOB.id)
    assert await store.SPENT.contains(db, race.id, BOB.id)
    await services.race_results.end_now(race.id)
    assert not await store.SPENT.contains(db, race.id, BOB.id)
