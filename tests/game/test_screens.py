import re

import pytest

from bot.game.model import Style
from bot.game.views.styles import STYLES
from tests.support.lines import NORMAL, UNWINNABLE
from tests.support.sources import SOURCES

DEAL = str(NORMAL)


async def test_a_new_player_has_auto_draw_and_settings_turn_it_off(world):
    carol = world.person("carol", new=True)
    board = await carol.slash(deal=DEAL)
    assert board.stock == 22 and "Auto-draw" not in board.labels and "assisted" not in board.text
    await world.restart()
    assert "Auto-draw: **off**" in (await carol.set("Turn Auto-draw off")).text
    board = await carol.press(board, 1)
    assert (board.stock, board.moves) == (22, [7])


@pytest.mark.parametrize("style", ["Emoji", "Picture", "Text", "Plain", "Spoken"])
async def test_every_style_counts_the_draws_since_a_tap_and_none_before_the_first(world, style):
    carol = world.person("carol", new=True)
    if style != "Emoji":
        await carol.set(style)
    board = await carol.slash(deal=DEAL, difficulty="easy")  # which adds a note
    assert "Score **0** · Left **28**\n" in board.text
    assert "You lose if" in (await carol.slash()).text
    board = await carol.press(board, 1)
    assert "Left **27** · **1** drawn" in board.text


async def test_each_button_shows_its_card_unless_a_phone_would_wrap_the_row(alice):
    board = await alice.slash(deal=DEAL)
    shown = [(button.get("emoji") or {}).get("name", "")[:3] for button in board.controls[:7]]
    assert shown == ["ACx", "8Hx", "4Dx", "2Cx", "", "5Sx", "3Dx"]
    assert board.labels[:7] == ["A", "8", "4", "2", "10", "5", "3"]
    board = await alice.press(board, "Draw")  # a 9, on which the 10 plays
    assert board.controls[4]["emoji"]["name"].startswith("TSx")


async def test_a_lost_game_says_how_it_was_lost_and_draws_no_cards(alice):
    await alice.set("Turn Auto-draw on")
    end = await alice.tap_out(await alice.slash(deal=str(UNWINNABLE), mode="pyramid-golf"), max)
    assert "game lost" in end.text and "no card plays on A♤" in end.text and "<:" not in end.text


async def test_the_rule_and_the_lesson_go_after_three_finished_games(alice):
    for finished in range(5):
        board = await alice.slash(difficulty="easy")
        assert ("one higher or lower" in board.text, "Learn" in board.labels) == (finished < 3,) * 2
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
    assert (await alice.give_up(await alice.slash())).description.startswith("**0 of 28**")


async def test_only_exposed_cards_look_playable(alice):
    presentations = re.findall(r"<:\w\w([xcp])_", (await alice.slash(deal=DEAL)).text)
    assert "".join(presentations) == "c" * 21 + "x" * 7 + "p" + "c" * 7


@pytest.mark.parametrize(("days_before", "says"), [(0, "its player deleted it"), (1, "host has")])
async def test_a_game_from_before_this_database_is_not_blamed_on_its_player(
    world, alice, days_before, says
):
    world.clock.advance(days=-days_before)
    board = await alice.slash()
    world.clock.advance(days=days_before)
    await world.services.erasure.erase(alice.id)
    assert says in (await alice.press(board, "Draw")).text


def test_every_style_has_its_record_and_no_view_asks_which_it_is():
    assert STYLES.keys() == set(Style)
    asking = [path.name for path in SOURCES if re.search(r"(is|not|==) Style\.", path.read_text())]
    assert asking == []
