"""`Person.press` fails if a second tap would do harm. These make sure that it sees everything."""

import random

import pytest

from tests.support import double_tap
from tests.support import world as worlds
from tests.support.lines import NORMAL
from tests.support.tour import tour


async def test_the_tour_presses_every_action(world, monkeypatch):
    pressed = {"period", "remindat", "language", "pickday", "setting", "pick"}  # menus
    pressed |= {"nomove"}  # always disabled
    pressed |= {"askzone", "zone"}  # a form covers the buttons
    pressed |= {"dare", "cancel"}  # only on messages that earlier releases posted

    def watching(before, custom_id, after):
        pressed.add(custom_id.split(":")[1])
        return double_tap.harm_from_second_tap(before, custom_id, after)

    async def look(*_):
        pass

    monkeypatch.setattr(worlds, "harm_from_second_tap", watching)
    await tour(world, look)
    assert pressed == set(world.env.bot.router.routes)


def test_the_guarded_actions_are_those_that_are_not_listed_as_harmless(services):
    router = services.bot.router
    assert {name for name in router.routes if not router.is_guarded(name)} == double_tap.HARMLESS


@pytest.mark.parametrize("seed", range(2))
async def test_any_button_on_any_screen_old_or_new(world, alice, seed):
    chance, screens = random.Random(seed), {}
    commands = ["escalator", "escalator", "escalator-daily", "escalator-settings"]
    screen = await alice.slash(deal=str(NORMAL))
    for _ in range(350):
        world.clock.advance(minutes=5)
        screens[screen.message.id] = screen
        if chance.random() < 0.2:
            screen = chance.choice([*screens.values()][-6:])
        buttons = [i for i, c in enumerate(screen.controls) if "label" in c and not c["disabled"]]
        if buttons and chance.random() < 0.93:
            screen = await alice.press(screen, chance.choice(buttons))
        else:
            screen = await alice.slash(chance.choice(commands))
    assert len(screens) > 20


async def test_the_check_catches_a_board_with_no_guard(world, alice, monkeypatch):
    monkeypatch.setattr(world.env.bot.router, "is_guarded", lambda _: False)
    board, twin = await alice.slash(), await alice.slash()
    await alice.give_up(board)
    with pytest.raises(AssertionError, match="New game"):
        await alice.press(twin, "Give up")
