"""Screens that the tour does not reach, each held to a text that has been read and approved."""

import pytest

from bot.engine.deals import Deal
from bot.engine.hints import Hint, Reason
from bot.engine.rules import DRAW, Mode
from bot.engine.sight import see
from bot.features.coach.views.hints import advice
from bot.features.race import store as race_store
from bot.features.server import champion
from bot.features.server.admin.model import SettingChanges
from bot.features.server.admin.views import BotAccess, settings
from bot.features.server.welcome import offer
from bot.features.stats import look_ahead
from bot.features.stats.look_ahead import LookAhead
from bot.features.together import TapTooLate, too_late
from bot.game.model import Style
from tests.support.approved import assert_approved
from tests.support.clock import TODAY
from tests.support.divisions import MONDAY, pass_midnight
from tests.support.lines import NORMAL, UNLUCKY, UNWINNABLE, best_line, finished, start
from tests.support.players import line_by_hints, play, player
from tests.support.puzzling import taps_for
from tests.support.racing import WINNING_TAPS, add_known_race_deal
from tests.support.seeding import add_result
from tests.support.transcript import Transcript

DEAL = str(NORMAL)
FACE_DOWN = "pyramid-golf"


@pytest.fixture
def transcript(monkeypatch):
    transcript = Transcript()
    transcript.follow_answers(monkeypatch)
    return transcript


async def step_through(person, screen, label):
    while label in screen.labels and not screen.control(label).get("disabled"):
        screen = await person.press(screen, label)
    return screen


async def press_while_possible(person, screen, choose):
    while screen.moves:
        screen = await person.press(screen, choose(screen.moves))
    return screen


async def test_advice_in_the_spoken_style(world, alice, transcript):
    await alice.set("Spoken")
    await alice.set("Turn Auto-draw on")
    hint = await alice.press(await alice.slash(deal=DEAL), "Hint")
    end = await world.skip_to_end(alice, await alice.play(hint, "7777"))
    await alice.press(await alice.press(await alice.review(end), "Back"), "Best line")
    await alice.press(end, "Second chance")
    await alice.set("Turn Auto-draw off")
    slipped = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    await alice.press(
        await world.skip_ahead(alice, await alice.slash(deal=DEAL), slipped), "Review"
    )
    board = await alice.slash("escalator-puzzle", number="6505")
    missed = await alice.play(board, taps_for(board, miss=True))
    await step_through(alice, await alice.press(missed, "Answer"), "Forward")
    await alice.press(await alice.press(missed, "Second chance"), "How to play")
    assert_approved("spoken", str(transcript))


async def test_face_down_games(world, alice, transcript):
    await alice.set("Text")
    board = await alice.slash(deal=str(UNLUCKY), mode=FACE_DOWN)
    end = await world.skip_ahead(alice, board, line_by_hints(Deal.numbered(UNLUCKY)))
    await alice.press(await alice.press(await alice.review(end), "‹"), "Best line")
    await alice.tap_out(await alice.press(end, "Second chance"))
    board = await alice.press(await alice.slash(deal=DEAL, mode=FACE_DOWN, wrap=True), "Hint")
    end = await alice.give_up(await alice.play(board, "7" * 18))
    await alice.review(end)
    await alice.challenge(end)
    await alice.press(await alice.slash("escalator-stats"), "Games")
    await alice.set("Picture")
    await alice.slash(deal="370", mode=FACE_DOWN)
    assert_approved("face-down", str(transcript))


async def test_a_face_down_daily(world, alice, bob, transcript):
    world.clock.advance(days=6)
    board = await alice.slash("escalator-daily")
    await alice.press(await world.skip_to_end(alice, board, max), "Review")
    world.clock.advance(days=2)
    await bob.set("Text")
    archived = await bob.slash("escalator-daily", date=str(TODAY + 6))
    await bob.press(archived, "Best line")
    await bob.give_up(archived)
    await bob.press(await bob.slash("escalator-stats"), "Games")
    assert_approved("face-down-daily", str(transcript))


async def test_a_deal_that_cannot_be_won(alice, bob, transcript):
    end = await alice.give_up(await alice.press(await alice.slash(deal=str(UNWINNABLE)), "Hint"))
    await alice.review(end)
    theirs = await bob.give_up(
        await bob.play(await bob.press(await alice.challenge(end), "Play"), "7")
    )
    await bob.press(theirs, "Compare")
    await bob.press(await bob.slash("escalator-stats"), "Games")
    assert_approved("unwinnable", str(transcript))


def test_every_reason_for_a_hint():
    sight = see(start(NORMAL), Mode.FACE_UP)
    said = [
        advice(Hint(DRAW, reason, card="8H", cards=("9C", "TS"), amount=amount), sight, style)
        for reason in Reason
        for amount, style in ((1, Style.TEXT), (3, Style.SPOKEN))
    ]
    assert_approved("hints", "\n".join([*said, ""]))


async def test_every_step_of_the_lesson(alice, transcript):
    await alice.set("Picture")
    first = await alice.press(await alice.slash("escalator-help"), "Learn")
    second = await alice.press(first, "Next")
    second = await alice.press(await alice.press(second, 0), "Try again")
    second = await press_while_possible(alice, second, max)
    third = await alice.press(second, "Next")
    third = await alice.press(await press_while_possible(alice, third, min), "Try again")
    await press_while_possible(alice, third, max)
    assert_approved("lesson", str(transcript))


async def test_a_puzzle_that_is_solved_with_and_without_a_hint(alice, bob, transcript):
    await alice.set("Text")
    board = await alice.slash("escalator-puzzle", number="6505")
    post = await alice.press(await alice.play(board, taps_for(board)), "Share")
    board = await bob.press(post, "Try it")
    await bob.play(await bob.press(board, "Hint"), taps_for(board))
    await bob.press(await bob.slash("escalator-puzzle", number="3749"), "Draw")
    assert_approved("puzzles", str(transcript))


async def test_a_crowded_race_and_an_empty_one(world, alice, admin, transcript):
    await add_known_race_deal(world.db)
    post = await alice.slash("escalator-race")
    race = await world.services.race_results.race((await race_store.running(world.db))[0])
    for number in range(11):
        who = player(number, world.server.id)
        board = await world.services.races.join(who, race)
        await play(world.services, who, board, WINNING_TAPS[: 12 - number])
    await alice.give_up(await alice.press(post, "Join"))
    for minutes in (1, 10):
        world.clock.advance(minutes=minutes)
        await world.run_tasks()
        transcript.add(post := world.latest(post), f"after {minutes} min")
        await alice.press(await alice.press(post, "Standings"), "Next")
    transcript.add(world.posts()[-1], "the reply")
    await alice.press(await alice.slash("escalator-stats"), "Games")
    await admin.slash("escalator-admin", hide=alice.actor)
    await alice.press(post, "Result")
    await add_known_race_deal(world.db)
    await admin.press(await admin.press(post, "Rematch"), "End race")
    assert_approved("races", str(transcript))


@pytest.mark.parametrize(
    ("by", "card", "said"),
    [
        (None, None, "The board changed just before your tap, so that did not count."),
        ("a_b", None, "**a\\_b** drew first, so your tap did not count."),
        ("bo", "9H", "**bo** played the 9 of hearts first, so your tap did not count."),
    ],
)
def test_a_tap_that_comes_too_late_on_a_shared_board(by, card, said):
    assert too_late(TapTooLate(None, by, card, just_now=True), Style.SPOKEN).text == said


async def test_every_table_on_a_server_and_in_a_dm(world, alice, bob, admin, transcript):
    for weeks in range(11, 0, -1):
        for person in (alice, bob):
            day = MONDAY + 70 - 7 * weeks
            score = 900 if person is alice or weeks == 4 else 400
            await add_result(world.db, world.player(person), day, score, perfect=person is alice)
        pass_midnight(world.clock, day + 7)
        await world.run_tasks()
    table = await alice.slash("escalator-leaderboard")
    for tab in ("This month", "Last month", "All time", "Puzzles", "Champions"):
        table = await alice.choose(table, tab)
    await alice.press(table, "Next")
    await bob.slash("escalator-stats", player=alice.actor)
    in_dm = world.in_dm(bob)
    await in_dm.choose(await in_dm.slash("escalator-leaderboard"), "All time")
    await in_dm.give_up(await in_dm.slash("escalator-daily"))
    await admin.slash("escalator-admin", hide=bob.actor)
    await bob.slash("escalator-leaderboard")
    elsewhere = world.elsewhere(admin)
    await elsewhere.choose(await elsewhere.slash("escalator-leaderboard"), "Champions")
    assert_approved("tables", str(transcript))


async def test_stats_with_nothing_in_them(alice, bob, transcript):
    await alice.slash("escalator-leaderboard")
    for viewer in (alice, bob):
        stats = await viewer.slash("escalator-stats", player=alice.actor)
        for page in ("Dailies", "Practice", "Puzzles"):
            stats = await viewer.choose(stats, page)
    assert_approved("no-stats", str(transcript))


@pytest.mark.parametrize(
    ("depth", "earlier", "own", "line"),
    [
        (0, None, False, "Plans **no cards** ahead"),
        (1, 1, False, "Plans about **1 card** ahead"),
        (3, 1, False, "Plans about **3 cards** ahead, up from 1"),
        (2, 5, True, "You plan about **2 cards** ahead, down from 5"),
    ],
)
def test_look_ahead(depth, earlier, own, line):
    assert look_ahead.summary(LookAhead(depth=depth, earlier=earlier), own=own) == line


async def test_each_thing_that_stops_a_setting_from_working(services, db):
    server = player(1).server
    await services.configure(server, recap_channel=11, panel=12)
    async with db.transaction() as tx:
        await champion.choose_role(tx, server, 13, 0)
    overview = await services.configure(server)
    faults = [{"is_member": False}, {"may_post_daily": False}, {"may_post_panel": False}]
    faults += [{"deleted": frozenset([each])} for each in (11, 12, 13)]
    said = []
    for fault in [{}, *faults]:
        page = settings(overview, SettingChanges(), BotAccess(application=7, **fault)).embed
        said.append(f"{fault}: {page.description.split('nobody')[1].strip()}")
    nothing_on = await services.configure(server + 1)
    for option in ("recap_off", "champion_off"):
        page = settings(nothing_on, SettingChanges(**{option: False}), BotAccess()).embed
        said.append(page.description.splitlines()[-1])
    said += [offer(7, has_bot=has_bot).text for has_bot in (True, False)]
    assert_approved("admin", "\n".join([*said, ""]))
