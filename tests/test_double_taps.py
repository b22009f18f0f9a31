"""`Person.press` fails if a second tap would do harm. These make sure that it sees everything."""

import random

import pytest

from tests.support import double_tap
from tests.support.lines import NORMAL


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
            if "Post" in screen.labels:  # answering that question takes its buttons away
                del screens[screen.message.id]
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


async def test_a_second_undo_after_a_loss_lands_on_undo(world, alice):
    end = await world.skip_to_end(alice, await alice.slash(deal=str(NORMAL)), max)
    back = await alice.press(end, "Undo")
    assert end.rows[-2][0]["label"] == back.rows[-2][0]["label"] == "Undo"


async def test_the_two_answers_to_giving_up_are_together(alice):
    question = await alice.press(await alice.slash(deal=str(NORMAL)), "Give up")
    assert question.labels[8:] == ["Give up now", "Keep playing"]
