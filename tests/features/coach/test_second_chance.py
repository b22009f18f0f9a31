import asyncio
import random
import re
from dataclasses import replace

import pytest

from bot.engine.rules import IllegalMove, Mode
from bot.engine.solver import solve, winnable_from
from bot.features.coach.analysis import explain_mistake
from bot.features.coach.model import NoSecondChance, ReviewLine
from bot.features.practice import DealOptions
from bot.game.refusals import CountAtStake, NotYours, SecondChanceBegun, Stale
from bot.game.store import games as game_store
from bot.game.store import players as player_store
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, UNWINNABLE, best_line, losing_line, start
from tests.support.players import ALICE, BOB, give_up, plain_deal, play, play_daily

LOST = losing_line(NORMAL)  # its third move, a draw, loses the game


async def lose(services, line=LOST, deal=NORMAL, **options):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(deal), **options), line)
    return board if board.outcome else await give_up(services, ALICE, board)


def open_moves(board):
    return [move for move in board.sight.moves if move not in board.crossed]


async def clear(services, board, choose=max):
    while not board.outcome:
        board = await play(services, ALICE, board, [choose(open_moves(board))])
    return board


async def test_it_goes_on_from_before_the_losing_move_which_cannot_be_tapped(services):
    board = await services.second_chances.take(ALICE, (await lose(services)).game)
    assert (board.moves_made, board.crossed, board.rescues, board.private) == (2, (7,), 1, True)
    at = (ALICE, board.game, board.revision)
    for refused in (services.play.move(*at, 7), services.play.give_up(*at)):
        with pytest.raises(IllegalMove):
            await refused
    assert not board.can_hint and board.moves_after_undo is None


async def test_a_game_given_up_while_it_could_be_won_goes_on_from_there(services):
    lost = await lose(services, best_line(NORMAL)[:9])
    board = await services.second_chances.take(ALICE, lost.game)
    assert (board.sight, board.crossed, board.rescues) == (lost.sight, (), 1)


@pytest.mark.parametrize(("line", "deal"), [("", UNWINNABLE), (best_line(NORMAL), NORMAL)])
async def test_a_win_and_a_deal_that_cannot_be_won_have_none(services, line, deal):
    end = await lose(services, line, deal)
    assert not end.offers_second_chance
    with pytest.raises(NoSecondChance):
        await services.second_chances.take(ALICE, end.game)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("auto_draw", [False, True])
async def test_any_taps_clear_the_pyramid_and_each_that_loses_is_counted(services, mode, auto_draw):
    chance, spared = random.Random(3), 0
    for deal in (NORMAL, 1867, 5669, 145788):
        await player_store.set_auto_draw(services.db, ALICE.id, on=False)
        lost = await lose(services, losing_line(deal), deal, mode=mode)
        await player_store.set_auto_draw(services.db, ALICE.id, on=auto_draw)
        board, rescues = await services.second_chances.take(ALICE, lost.game), 1
        while not board.outcome:
            position = (await services.games.load(board.game)).position()
            move = chance.choice(open_moves(board))
            crossed = (*board.crossed, move)
            board = await play(services, ALICE, board, [move])
            if winnable_from(position.after(move)):
                assert not board.crossed
                continue
            blamed = explain_mistake(solve(position.deal, False), position, move, mode)
            assert board.crossed == crossed and board.was_bad_luck == blamed.is_bad_luck
            rescues, spared = rescues + (not blamed.is_bad_luck), spared + blamed.is_bad_luck
        assert board.win and board.rescues == rescues
        assert (await services.games.load(lost.game)).public_rescues == rescues
    assert bool(spared) == (mode is Mode.FACE_DOWN)


async def test_doubled_taps_begin_one_and_count_one_rescue(services):
    lost = await lose(services)
    board, same = await asyncio.gather(
        *(services.second_chances.take(ALICE, lost.game) for _ in "12")
    )
    assert board == same
    while winnable_from(
        start(NORMAL).replay(
            (await services.games.load(board.game)).moves + str(move := max(open_moves(board)))
        )
    ):
        board = await play(services, ALICE, board, [move])
    taps = (play(services, ALICE, board, [move]) for _ in "12")
    assert (
        sum(isinstance(each, Stale) for each in await asyncio.gather(*taps, return_exceptions=True))
        == 1
    )
    assert (await services.games.load(board.game)).rescues == 2


async def test_it_cannot_be_tried_again_or_taken_by_another_or_undone(services):
    lost = await lose(services)
    end = await clear(services, await services.second_chances.take(ALICE, lost.game))
    assert await services.second_chances.take(ALICE, lost.game) == end
    with pytest.raises(NotYours):
        await services.second_chances.take(BOB, lost.game)
    with pytest.raises(SecondChanceBegun):
        await services.play.undo(ALICE, lost.game, lost.revision, 0)


async def test_an_undo_that_it_overtakes_is_not_saved(services):
    lost = await lose(services)
    loaded = await services.games.load(lost.game)
    await services.second_chances.take(ALICE, lost.game)
    assert await game_store.save(services.db, loaded.reopened()) is None


async def test_an_undo_that_overtakes_it_leaves_no_second_chance(services, monkeypatch):
    lost = await lose(services)
    prepare = services.dealer.prepare

    async def undo_meanwhile(game):
        await services.play.undo(ALICE, lost.game, lost.revision, 0)
        return await prepare(game)

    monkeypatch.setattr(services.dealer, "prepare", undo_meanwhile)
    with pytest.raises(NoSecondChance):
        await services.second_chances.take(ALICE, lost.game)
    assert [tuple(row) for row in await services.db.read("SELECT outcome FROM games")] == [(None,)]


HELP = {
    "review": lambda services, lost: services.coach.review(ALICE, lost.game, lost.revision),
    "best line": lambda services, lost: services.coach.step(
        ALICE, lost.game, lost.revision, ReviewLine.BEST, 0
    ),
    "play from here": lambda services, lost: services.coach.play_from(
        ALICE, lost.game, lost.revision, ReviewLine.BEST, 9
    ),
    "replay": lambda services, lost: services.dealer.replay(ALICE, lost.game),
    "its number": lambda services, lost: services.practice.play(
        ALICE, DealOptions(deal=str(NORMAL))
    ),
    "my mistakes": lambda services, lost: services.mistakes.next(ALICE.id),
}


@pytest.mark.parametrize("kind", HELP)
@pytest.mark.parametrize("when", ["before", "during", "after"])
async def test_help_before_it_ends_asks_first_and_then_keeps_the_count_out_of_the_stats(
    services, kind, when
):
    lost = await lose(services)

    async def take_help(now):
        if now == when:
            if now != "after":
                with pytest.raises(CountAtStake):
                    await HELP[kind](services, lost)
                assert (await services.games.load(lost.game)).has_count_at_stake
                await services.help.accept(ALICE, lost.game)
            await HELP[kind](services, lost)

    await take_help("before")
    board = await services.second_chances.take(ALICE, lost.game)
    await take_help("during")
    end = await clear(services, board)
    await take_help("after")
    assert end.rescues > 4
    assert (await services.stats(ALICE)).rescues == ({4: 1} if when == "after" else {})


async def test_on_a_daily_it_changes_no_result_and_the_deal_stays_sealed(services, db):
    await plain_deal(db, TODAY)
    lost = await play_daily(services, db, ALICE, "lose")
    before, stats = await services.exported(ALICE), await services.stats(ALICE)
    board = await services.second_chances.take(ALICE, lost.game)
    assert await services.daily(ALICE) == board
    end = await clear(services, board)
    after = await services.exported(ALICE)
    assert board.deal is end.deal is None and {game["deal"] for game in after["games"]} == {None}
    assert all(after[table] == before[table] for table in ("tries", "totals"))
    assert await services.stats(ALICE) == replace(stats, rescues={4: 1})


@pytest.mark.parametrize(
    ("style", "crossed"),
    [
        ("Emoji", "<:9Hk_"),
        ("Text", "×9×"),
        ("Plain", "×9×"),
        ("Spoken", "9 of hearts, crossed out"),
        ("Picture", "9 of hearts, crossed out"),
    ],
)
async def test_every_style_crosses_the_card_out_on_the_board_and_its_button(world, style, crossed):
    carol = world.person("carol", new=True)
    if style != "Emoji":
        await carol.set(style)
    board = await carol.slash(deal="1867")
    slot = start(1867).deal.cards.index("9H") - 21
    end = await carol.give_up(await carol.press(board, slot))
    assert [each["label"] for each in end.controls if each["style"] == 1] == ["Second chance"]
    board = await carol.press(end, "Second chance")
    assert crossed in board.text + "".join(each["description"] for each in board.attachments)
    assert slot not in board.moves and re.match("9Hk|❌", board.controls[slot]["emoji"]["name"])
    assert board.private and not {"Undo", "Hint", "Give up"} & set(board.labels)
    await world.restart()
    assert re.search(r"Cleared with \*\*\d+ rescues?", (await carol.tap_out(board)).text)


@pytest.mark.parametrize("helped", [False, True])
async def test_the_count_is_shared_unless_helped_and_the_post_has_one_mark_either_way(
    world, admin, helped
):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    line = best_line((await world.daily(TODAY)).deal)
    end = await admin.give_up(await admin.play(await admin.slash("escalator-daily"), line[:-3]))
    await world.run_tasks()
    post = world.posts()[-1]
    assert "rescue" not in (await admin.press(end, "Share")).text and "✓" not in post.text
    if helped:
        await admin.review(end)
    board = await admin.press(end, "Second chance")
    assert (await admin.press(board, "Result")).description == end.description
    cleared = await admin.play(await admin.slash("escalator-daily"), line[-3:])
    assert "**1 rescue**" in cleared.text and ("only you see" in cleared.text) == helped
    shared = await admin.press(cleared, "Share")
    assert ("already shared" if helped else "Second chance: **1 rescue**") in shared.text
    assert "already shared" in (await admin.press(cleared, "Share")).text
    world.clock.advance(minutes=2)
    await world.run_tasks()
    for table in (world.latest(post), await admin.press(post, "Standings")):
        assert re.search(r"admin\S*( \(you\))? ✓", table.text) and "rescue" not in table.text
    result = await admin.slash("escalator-daily")
    assert "**1 rescue**" in result.text and "Second chance" not in result.labels
    distribution = "`0  ░░░░░░░░░░░░` 0\n`1  ████████████` 1"
    assert (distribution in (await admin.slash("escalator-stats")).text) != helped


async def test_games_leads_to_that_of_each_loss_and_lists_a_loss_that_was_undone(world, alice):
    await world.skip_ahead(alice, await alice.slash(deal=str(NORMAL)), LOST)
    await alice.give_up(await alice.slash(deal="5669"))
    await alice.press(await alice.give_up(await alice.slash(deal="1867")), "Undo")
    games = await alice.press(await alice.slash("escalator-stats"), "Games")
    assert games.description.splitlines()[2:] == [
        "Deal #1867 · undone, 0",
        "Deal #5669 · gave up, 0 ✋",
        "Deal #650 · lost, 10 ✋",
    ]
    assert "undone" not in (await alice.choose(games, "Wins")).text
    games = await alice.choose(games, "Losses")
    assert (await alice.choose_game(games, 0)).live
    board = await alice.press(await alice.choose_game(games, 2), "Second chance")
    assert board.deal == NORMAL and "only you see" not in (await alice.tap_out(board)).text


async def test_it_is_help_for_another_open_board_of_its_deal(services):
    first = await services.deal(ALICE, deal=str(NORMAL))
    lost = await lose(services)
    assert not (await services.games.load(first.game)).assisted
    await services.second_chances.take(ALICE, lost.game)
    assert (await services.games.load(first.game)).assisted


async def test_a_share_has_no_rescues_after_help(services, db, known_dailies):
    lost = await play_daily(services, db, ALICE, "lose")
    await services.help.accept(ALICE, lost.game)
    assert (await clear(services, await services.second_chances.take(ALICE, lost.game))).rescues
    assert (await services.sharing.claim(ALICE, lost.game, ALICE.server)).rescues is None


async def test_a_second_board_of_a_deal_has_had_help_from_its_start(services):
    await lose(services, best_line(NORMAL))
    game = await services.practice.deal(ALICE, DealOptions(deal=str(NORMAL)))
    again = await services.dealer.start(ALICE, game)
    await services.db.write("UPDATE games SET helped = 0")  # as 2.1.0 stored it
    lost = await give_up(services, ALICE, again)
    await clear(services, await services.second_chances.take(ALICE, lost.game))
    stored = await services.games.load(lost.game)
    assert stored.assisted and stored.cleared_with and stored.public_rescues is None
