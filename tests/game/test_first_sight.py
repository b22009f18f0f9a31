import pytest

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.game.deal_lists import DealList
from bot.game.model import Outcome
from bot.game.service.endings import Endings
from bot.game.store.games import SEEN_DEALS
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line
from tests.support.players import ALICE, BOB, give_up, plain_deal, play, play_daily
from tests.support.seeding import insert_many

DEAL = str(NORMAL)


async def test_a_deal_had_before_is_assisted_in_any_mode_even_after_its_game_has_gone(
    services, clock
):
    assert not (await services.deal(ALICE, deal=DEAL)).assisted
    clock.advance(days=8)
    await services.dealer.clear_unplayed()
    assert (await services.exported(ALICE))["seen_deals"] == [{"deal": NORMAL}]
    assert (await services.deal(ALICE, deal=DEAL, mode=Mode.FACE_DOWN, wrap=True)).assisted
    assert not (await services.deal(BOB, deal=DEAL)).assisted


async def test_a_dailys_deal_is_assisted_by_replay_archive_or_number(services, db, clock):
    await plain_deal(db, TODAY)
    ranked = await play_daily(services, db, ALICE)
    assert (
        not ranked.assisted
        and (await services.answered(services.dealer.replay, ALICE, ranked.game)).assisted
    )
    clock.advance(days=1)
    assert (await services.archive.open(ALICE, "63")).board.assisted
    assert (await services.deal(ALICE, deal=DEAL)).assisted
    fresh = (await services.archive.open(BOB, "63")).board
    assert not fresh.assisted and (await services.archive.best_line(BOB, TODAY)).line[1] == "8H"
    assert (await play(services, BOB, fresh, "7")).assisted


@pytest.mark.parametrize("aid", [None, "hint", "undo", "review"])
async def test_help_on_a_twin_marks_the_open_game(services, aid):
    line = best_line(NORMAL)
    tried = await services.deal(ALICE, deal=DEAL)
    tried, other = (
        await play(services, ALICE, tried, line[:5]),
        await services.deal(ALICE, deal="12"),
    )
    twin = await play(services, ALICE, await services.deal(ALICE, deal=DEAL), "7")
    if aid == "hint":
        await services.coach.hint(ALICE, twin.game, twin.revision)
    elif aid == "undo":
        await services.play.undo(ALICE, twin.game, twin.revision, 0)
    elif aid == "review":
        await services.coach.review(
            ALICE, twin.game, (await give_up(services, ALICE, twin)).revision
        )
    tried = await play(services, ALICE, tried, line[5])
    assert (tried.assisted, tried.moves_made) == (bool(aid), 6)
    assert not (await play(services, ALICE, other, "7")).assisted


async def test_help_after_a_game_has_ended_does_not_mark_it(services):
    end = await play(services, ALICE, await services.deal(ALICE, deal=DEAL), best_line(NORMAL))
    await services.coach.review(ALICE, end.game, end.revision)
    await services.coach.hint(ALICE, (await services.deal(ALICE, deal=DEAL)).game, 0)
    assert not (await services.games.load(end.game)).assisted


async def test_a_second_board_gives_away_a_face_down_game(services):
    hidden = await services.deal(ALICE, deal=DEAL, mode=Mode.FACE_DOWN)
    await services.deal(ALICE, deal=DEAL)
    assert (await play(services, ALICE, hidden, "7")).assisted


async def test_a_random_deal_is_new_while_any_is(services, db):
    *had, last = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers
    await insert_many(db, SEEN_DEALS, [{"player": ALICE.id, "deal": deal} for deal in had])
    new, old = [await services.deal(ALICE, difficulty=Difficulty.NORMAL) for _ in range(2)]
    assert (new.deal, new.assisted, old.assisted) == (last, False, True)


async def test_help_that_comes_while_the_last_move_is_being_saved_still_counts(services):
    game = await services.games.load((await services.deal(ALICE, deal=DEAL)).game)
    await services.help.give(services.db, ALICE.id, NORMAL)
    assert (await services.get(Endings).finish(game, game.position(), Outcome.GAVE_UP)).assisted
