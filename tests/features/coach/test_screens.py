import re

from bot.engine.review import review
from tests.support.lines import (
    NORMAL,
    NORMAL_BEST,
    UNWINNABLE,
    best_line,
    finished,
    losing_line,
    start,
)

DEAL = str(NORMAL)
FATAL = review(NORMAL, False, losing_line(NORMAL)).fatal.number


def table(screen):
    return re.findall(r"<:(\w+)_", screen.text)


async def follow_hints(person, screen):
    while screen.live:
        screen = await person.press(screen, "Hint")
        (green,) = screen.green
        assert screen.text.count("💡") == 1
        screen = await person.press(screen, green)
    return screen


async def test_hints_reach_the_best_score_and_never_trip_the_cooldown(alice):
    # The clock stands still, so this is play at infinite speed.
    for _ in range(3):
        end = await follow_hints(alice, await alice.slash(deal=DEAL))
        assert end.score == NORMAL_BEST and "assisted" in end.text


async def test_a_flood_of_hints_gets_a_cooldown(alice):
    board = await alice.press(await alice.slash(deal=DEAL), "Hint")
    replies = [await alice.press(board, "Hint") for _ in range(150)]
    assert replies[100].green and replies[-1].private and "slow down" in replies[-1].text


async def test_a_lost_position_offers_the_way_back(alice):
    hint = await alice.press(await alice.play(await alice.slash(deal=DEAL), "7" * 20), "Hint")
    assert f"can no longer be won**: move {FATAL} lost it" in hint.text and len(hint.green) == 1
    back = await alice.press(hint, "Go back")
    assert back.stock == 23 - (FATAL - 1)
    assert "You won" in (await follow_hints(alice, back)).text


async def test_an_unwinnable_deal_says_so(alice):
    hint = await alice.press(await alice.slash(deal=str(UNWINNABLE)), "Hint")
    assert "cannot be won" in hint.text and "Go back" not in hint.labels


async def test_face_down_hints_never_tell_the_future_and_reviews_admit_hindsight(alice):
    board = await alice.play(await alice.slash(deal=DEAL, mode="pyramid-golf"), "7" * 20)
    assert "won" not in (await alice.press(board, "Hint")).text
    end = await follow_hints(alice, await alice.slash())
    assert "hindsight" in (await alice.press(end, "Review")).text


async def test_undo_from_a_lost_game_back_to_the_first_move(alice):
    opening = await alice.slash(deal=DEAL)
    assert opening.control("Undo")["disabled"]
    screen = await alice.play(opening, losing_line(NORMAL))
    for _ in losing_line(NORMAL):
        screen = await alice.press(screen, "Undo")
    assert screen.description == opening.description
    assert screen.control("Undo")["disabled"] and "assisted" in screen.text


async def test_undo_takes_back_giving_up_and_no_move(alice):
    board = await alice.play(await alice.slash(deal=DEAL), "77")
    assert (await alice.press(await alice.give_up(board), "Undo")).description == board.description


async def test_a_review_shows_the_fatal_move_and_can_retry_it(alice):
    line = losing_line(NORMAL)
    before = await alice.play(await alice.slash(deal=DEAL), line[: FATAL - 1])
    shown = await alice.press(await alice.play(before, line[FATAL - 1 :]), "Review")
    assert shown.private and f"Lost at **move {FATAL}**, by drawing" in shown.text
    assert table(shown) == table(before)
    assert f"At the start, {NORMAL_BEST}" in shown.attachments[0]["description"]
    retry = await alice.press(shown, "Retry")
    assert retry.private and table(retry) == table(before) and "assisted" in retry.text
    assert "**Playing 5♤** kept it alive" in retry.text and "It clears" in retry.text
    assert [retry.labels[green] for green in retry.green] == ["5♤"]
    await alice.press(retry, "Draw")
    assert (await alice.press(shown, "Retry")).description == retry.description


async def test_stepping_through_both_lines(alice):
    opening = await alice.slash(deal=DEAL)
    end = await alice.play(opening, losing_line(NORMAL))
    shown = await alice.press(await alice.press(end, "Review"), "«")
    assert shown.stock == opening.stock - 1 and shown.control("‹")["disabled"]
    choices = [n for n, p in enumerate(start(NORMAL).along("7" * 12), 1) if p.moves() != [7]]
    assert choices != [*range(2, 2 + len(choices))]
    for move in choices[1:]:
        shown = await alice.press(shown, "›")
        assert f"**Your line**\nMove {move}: draw" in shown.text
    shown = await alice.press(await alice.press(shown, "Best line"), "»")
    assert f"Score **{NORMAL_BEST}** · " in shown.text and shown.control("Retry")["disabled"]
    assert len(shown.attachments) == 1
    last = await alice.press(await alice.press(shown, "‹"), "Retry")
    assert (await alice.press(last, last.moves[0])).score == NORMAL_BEST


async def test_a_win_shows_where_the_points_went(alice):
    end = await alice.play(
        await alice.slash(deal=DEAL), finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    )
    shown = await alice.press(end, "Review")
    assert "You won" in end.text and "Where the points went" in shown.text
    assert sum(map(int, re.findall(r"−(\d+)", shown.text))) == NORMAL_BEST - end.score > 0


async def test_giving_up_on_a_game_that_could_be_won(alice):
    shown = await alice.press(await alice.give_up(await alice.slash(deal=DEAL)), "Review")
    assert "could still be won" in shown.text


async def test_the_reason_and_the_rescue_are_about_the_losing_move(alice):
    shown = await alice.press(await alice.tap_out(await alice.slash(deal="145788")), "Review")
    found = review(145788, False, line := finished(145788, ""))
    made = found.fatal.number - 1
    assert (
        "**Playing K♧ (right)** kept it alive" in shown.text and f"Move {made + 1}:" in shown.text
    )
    better, played = map(int, re.findall(r"clears \*\*(\d+)", shown.text))
    assert better > played and re.search(r"Looking \d stock card|no need to look", shown.text)
    rescue = await alice.press(shown, "Rescue")
    assert f"Move {made + 1}: play K♧" in rescue.text and table(rescue) == table(shown)
    assert found.best_line[:made] != line[:made] and found.reachable[made] < found.best_score
    assert f"**Rescue** · scores {found.reachable[made]}" in rescue.text
    end = await alice.press(rescue, "»")
    assert f"Score **{found.reachable[made]}** · Run" in end.text and "Left **0**" in end.text
    assert table(await alice.press(end, "Your line")) == table(shown)


async def test_an_outdated_review_says_so_and_is_no_board(alice):
    end = await alice.give_up(await alice.slash(deal=DEAL))
    reviews = [await alice.press(end, "Review") for _ in range(2)]
    board = await alice.press(end, "Undo")
    stale = await alice.press(reviews[0], "Retry")
    assert "out of date" in stale.text and not stale.controls
    await alice.give_up(await alice.press(board, "Draw"))
    stale = await alice.press(reviews[1], "Best line")
    assert "out of date" in stale.text and "Score" in (await alice.press(stale, "Review")).text
