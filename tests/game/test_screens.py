import re

import pytest

from tests.support.lines import NORMAL, UNWINNABLE

DEAL = str(NORMAL)


async def test_auto_draw_is_one_tap_on_and_settings_turn_it_off(world, alice):
    opening = await alice.slash(deal=DEAL)
    assert (opening.move, opening.moves) == (1, [7])
    board = await alice.press(opening, "Auto-draw")
    assert board.move == 2 and "Drew 9♧" in board.text and "Auto-draw" not in board.labels
    assert len(board.rows) == len(opening.rows) and "assisted" not in board.text
    await world.restart()
    daily = await world.elsewhere(alice).slash("escalator-daily")
    assert daily.moves != [7] and "Auto-draw" not in daily.labels
    assert "Auto-draw: **off**" in (await alice.set("Turn Auto-draw off")).text
    board = await alice.press(board, 1)
    assert (board.move, board.moves) == (3, [7]) and "Auto-draw" in board.labels


async def test_a_lost_game_is_drawn_to_its_end(alice):
    await alice.set("Turn Auto-draw on")
    end = await alice.tap_out(await alice.slash(deal=str(UNWINNABLE), mode="pyramid-golf"), max)
    assert "Game lost" in end.text and "Stock empty" in end.text


async def test_the_rule_and_the_lesson_go_after_three_finished_games(alice):
    for finished in range(5):
        board = await alice.slash(deal=DEAL)
        assert ("one above or below" in board.text, "Learn" in board.labels) == (finished < 3,) * 2
        await alice.give_up(board)


async def test_plain_has_no_embed_anywhere_and_is_pointed_to_from_outside_one(world):
    person = world.person("**x** @everyone", admin=True)
    for name in ("escalator-help", "escalator-settings"):
        assert "**Plain**" in (await person.slash(name)).payload["content"]
    screens = [await person.set("Plain"), await person.slash(deal=DEAL)]
    screens.append(end := await person.tap_out(screens[-1], max))
    screens.append(await person.press(end, "Review"))
    for name in ("daily", "help", "leaderboard", "stats", "admin"):
        screens.append(await person.slash(f"escalator-{name}"))
    assert not any(screen.embed for screen in screens) and all(screen.text for screen in screens)
    assert "Deal #650" in screens[1].text and "[A]" in screens[1].text and screens[1].score == 0
    assert "\\*\\*x\\*\\* @\u200beveryone" in screens[1].text


async def test_a_spoken_end_screen_starts_with_the_result(alice):
    await alice.set("Spoken")
    assert (await alice.give_up(await alice.slash())).description.startswith("**You gave up**")


async def test_only_exposed_cards_look_playable(alice):
    presentations = re.findall(r"<:\w\w([xcp])_", (await alice.slash(deal=DEAL)).text)
    assert "".join(presentations) == "c" * 21 + "x" * 7 + "p"


@pytest.mark.parametrize(("days_before", "says"), [(0, "its player deleted it"), (1, "host has")])
async def test_a_game_from_before_this_database_is_not_blamed_on_its_player(
    world, alice, days_before, says
):
    world.clock.advance(days=-days_before)
    board = await alice.slash()
    world.clock.advance(days=days_before)
    await world.services.erasure.erase(alice.id)
    assert says in (await alice.press(board, "Draw")).text


async def test_a_newcomer_is_offered_auto_draw_once_after_three_forced_draws(alice):
    offered = []
    for _ in range(2):
        board = await alice.slash(deal=str(NORMAL))
        running = 0
        while board.live:
            running = running + 1 if board.moves == [7] else 0
            board = await alice.press(board, board.moves[0])
            if "Tired of drawing" in board.text:
                offered.append((running, board.control("Auto-draw")["style"]))
    assert offered == [(3, 1)]
