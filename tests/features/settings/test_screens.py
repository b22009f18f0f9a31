import json
import re

import pytest

from tests.support.lines import NORMAL


@pytest.mark.parametrize("mode", ["escalator", "pyramid-golf"])
async def test_a_game_can_be_finished_by_ear(alice, mode):
    await alice.press(await alice.slash("escalator-settings"), "Spoken")
    screen = await alice.slash(deal="186", mode=mode)
    assert re.search(r"uncovers nothing yet", screen.text)
    assert ("Next is" in screen.text) == (mode == "escalator")
    while screen.live:
        assert not re.search(r"<:|```|[♠-♧]", screen.text + "".join(screen.labels))
        plays = re.findall(r"^(\w+) of (\w+), plays now, uncovers (.*)\.", screen.text, re.M)
        if not plays:
            screen = await alice.press(screen, "Draw")
            continue
        # Deal 186 is always won by playing whatever uncovers the most.
        rank, suit, _ = max(plays, key=lambda p: ("nothing" not in p[2]) + (" and " in p[2]))
        screen = await alice.press(screen, f"{rank if rank.isdigit() else rank[0]} of {suit}")
    assert "You won" in screen.text


async def test_a_new_style_reaches_a_board_in_play(world, alice, bob):
    board = await alice.press(await alice.slash(deal=str(NORMAL)), "Draw")
    assert "**text**" in (await alice.press(await alice.slash("escalator-settings"), "Text")).text
    assert "```" in (await alice.press(board, "Draw")).text
    assert "```" not in (await bob.slash()).text


async def test_export_is_a_private_file_of_ones_own_games(world, alice, bob):
    await alice.play(await alice.slash(deal=str(NORMAL)), "77")
    await bob.slash()
    reply = await alice.press(await alice.slash("escalator-settings"), "Export")
    stored = json.loads(await reply.message.attachments[0].read())
    assert reply.private and stored["player"] == str(alice.id)
    assert [(game["deal"], game["moves"]) for game in stored["games"]] == [(NORMAL, "77")]


async def test_delete_asks_first(alice):
    board = await alice.slash()
    asked = await alice.press(await alice.slash("escalator-settings"), "Delete")
    settings = await alice.press(asked, "Cancel")
    board = await alice.press(board, "Draw")
    assert board.live
    done = await alice.press(await alice.press(settings, "Delete"), "Delete")
    assert "deleted" in done.text and not done.controls
    assert "That game is gone" in (await alice.press(board, "Draw")).text
