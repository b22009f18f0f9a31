import re

import pytest

from bot.engine.deals import Deal
from bot.engine.review import review
from bot.game.views.pictures import table as pictures
from tests.support.lines import (
    NORMAL,
    NORMAL_BEST,
    UNLUCKY,
    UNWINNABLE,
    best_line,
    finished,
    losing_line,
    start,
)
from tests.support.players import line_by_hints

DEAL = str(NORMAL)
FATAL = review(NORMAL, False, losing_line(NORMAL)).fatal.number


def table(screen):
    return screen.text.split("```")[1]


async def lost_by_drawing(person):
    return await person.give_up(await person.play(await person.slash(deal=DEAL), "7" * FATAL))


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
    assert f"No win is left**: move {FATAL} lost it" in hint.text and len(hint.green) == 1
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
    assert "hindsight" in (await alice.review(end)).text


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


async def test_a_review_in_text_shows_the_table_before_the_losing_move(world, alice):
    await alice.set("Text")
    line = losing_line(NORMAL)
    before = await alice.play(await alice.slash(deal=DEAL), line[: FATAL - 1])
    shown = await alice.review(await world.skip_ahead(alice, before, line[FATAL - 1 :]))
    assert shown.private and shown.description.startswith(f"Lost at **move {FATAL}**, by drawing")
    assert table(shown) == table(before) and "\n✓ 5♤, " in shown.text and not shown.attachments


async def test_the_first_picture_has_few_marks_and_each_is_in_the_legend(alice, monkeypatch):
    tables = []
    draw = pictures.draw_table
    monkeypatch.setattr(pictures, "draw_table", lambda shown: tables.append(shown) or draw(shown))
    board = await alice.slash(deal="1867")
    nine = start(1867).deal.cards.index("9H") - 21
    shown = await alice.review(await alice.give_up(await alice.press(board, nine)))
    _asked, marks = [table.marks for table in tables]
    assert len(marks.crossed) == 1 and marks.better not in (None, *marks.crossed)
    assert "9H" in marks.run[1:] and not marks.line
    assert (
        shown.embed["footer"]["text"].replace("\xa0", " ") == "✕ your move · ✓ better · → the run"
    )
    assert "9 of hearts, crossed out" in shown.attachments[0]["description"]


@pytest.mark.parametrize("style", ["Text", "Plain", "Spoken"])
async def test_a_review_in_words_has_five_steps_and_the_stock(world, alice, style):
    await alice.set(style)
    shown = await alice.review(await world.skip_to_end(alice, await alice.slash(deal="5669")))
    assert len(re.search("✓ (.*)", shown.text)[1].split(", ")) == 5
    assert re.search("next: |Next is", shown.text)


async def test_play_from_here_stops_a_losing_move_and_counts_in_no_stats(alice):
    shown = await alice.review(await lost_by_drawing(alice))
    stats = (await alice.slash("escalator-stats")).text
    board = await alice.press(shown, "Play from here")
    assert board.private and board.stock == 24 - FATAL and 7 in board.moves
    board = await alice.press(board, "Draw")
    assert board.stock == 24 - FATAL and 7 not in board.moves and "Rescues **1**" in board.text
    end = await alice.tap_out(board)
    assert "Cleared with" in end.text and re.search(r"Score \*\*1\d{3}\*\* of a best", end.text)
    assert (await alice.slash("escalator-stats")).text == stats


async def test_play_from_here_is_offered_only_where_a_win_remains(alice):
    shown = await alice.review(await lost_by_drawing(alice))
    assert "Play from here" not in (await alice.press(shown, "›")).labels
    end = await alice.give_up(await alice.slash(deal="1"))
    offered = {*end.labels, *(await alice.review(end)).labels}
    assert not offered & {"Second chance", "Play from here"}


async def test_a_game_given_up_at_once_says_so(alice):
    shown = await alice.review(await alice.give_up(await alice.slash(deal=DEAL)))
    assert "could still be won when it ended, at the start." in shown.text


async def test_a_face_down_choice_recommends_one_card(alice):
    await alice.set("Text")
    board = await alice.slash(deal="324826", mode="pyramid-golf")
    while "3♢" not in [board.labels[move] for move in board.moves]:
        board = await alice.press(board, "Draw")
    shown = await alice.review(await alice.give_up(await alice.press(board, "3♢")))
    assert re.match(r"\*\*A bad choice.\*\* At move \d+, you (drew|played 3♢)", shown.description)
    (card,) = set(re.findall("\\w+[♧♢♡♤]", shown.description.split("```")[0])) - {"3♢"}
    assert f"✓ {card}\n" in shown.text


async def test_bad_luck_has_no_losing_move(world, alice):
    line = line_by_hints(Deal.numbered(UNLUCKY))
    board = await alice.slash(deal=str(UNLUCKY), mode="pyramid-golf")
    shown = await alice.review(await world.skip_ahead(alice, board, line))
    assert shown.description.startswith("**Bad luck.** At move")
    assert not re.search("Lost at|losing|✕", shown.text)


async def test_face_down_stepping_goes_from_choice_to_choice(alice):
    board = await alice.slash(deal=DEAL, mode="pyramid-golf")
    end = await alice.give_up(await alice.play(board, "7" * 12))
    shown = await alice.press(await alice.review(end), "«")
    choices = [n for n, p in enumerate(start(NORMAL).along("7" * 11), 1) if p.moves() != [7]]
    assert choices != [*range(2, 2 + len(choices))]
    for move in choices:
        assert re.search(rf"[Mm]ove {move}\b", shown.text)
        assert shown.control("‹")["disabled"] == (move == choices[0])
        shown = await alice.press(shown, "›")


async def test_the_best_line_can_be_followed_to_its_score(alice):
    shown = await alice.press(await alice.review(await lost_by_drawing(alice)), "Best line")
    shown = await alice.press(shown, "»")
    assert "a score of **1600**" in shown.text and "Play from here" not in shown.labels


async def test_a_losss_best_line_begins_at_its_losing_move_not_an_earlier_slip(world, alice):
    shown = await alice.review(await world.skip_to_end(alice, await alice.slash(deal="145788")))
    assert "Lost at **move 10**" in shown.text and "best **1630**" in shown.text
    best = await alice.press(shown, "Best line")
    assert "from your move 10 scores **1610**" in best.text and "From move 10: ✓" in best.text


async def test_a_win_is_told_which_card_to_save(world, alice):
    line = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    won = await world.skip_ahead(alice, await alice.slash(deal=str(NORMAL)), line)
    review = await alice.review(won)
    assert "cost **50 points**.\n**Save 10♤.** After the next draw" in review.text
    assert f"scores **{NORMAL_BEST}**" in (await alice.press(review, "Best line")).text


async def test_going_back_to_a_line_returns_to_where_one_was(world, alice):
    end = await world.skip_to_end(alice, await alice.slash(deal="145788"))
    own = await alice.press(await alice.review(end), "›")
    best = await alice.press(await alice.press(own, "Best line"), "›")
    back = await alice.press(best, "Your line")
    assert back.text == own.text and (await alice.press(back, "Best line")).text == best.text


async def test_a_win_opens_on_the_move_that_cost_most(world, alice):
    line = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    end = await world.skip_ahead(alice, await alice.slash(deal=DEAL), line)
    worst = max(review(NORMAL, False, line).slips, key=lambda slip: slip.cost)
    shown = await alice.review(end)
    assert f"At move {worst.number}, you" in shown.text and f"**{worst.cost} points**" in shown.text


async def test_giving_up_on_a_game_that_could_be_won(alice):
    shown = await alice.review(await alice.give_up(await alice.slash(deal=DEAL)))
    assert "could still be won" in shown.text


async def test_an_outdated_review_says_so_and_is_no_board(alice):
    end = await alice.give_up(await alice.slash(deal=DEAL))
    reviews = [await alice.review(end) for _ in range(2)]
    board = await alice.press(end, "Undo")
    stale = await alice.press(reviews[0], "Play from here")
    assert "out of date" in stale.text and not stale.controls
    await alice.give_up(await alice.press(board, "Draw"))
    stale = await alice.press(reviews[1], "Best line")
    assert "out of date" in stale.text and "Score" in (await alice.review(stale)).text


async def test_a_face_down_hint_is_a_guess_and_never_a_move_that_was_shown_to_lose(world, alice):
    board = await alice.slash(deal="112", mode="pyramid-golf")
    while board.live:
        board = await alice.press(board, "Hint")
        assert "A guess." in board.text
        board = await alice.press(board, board.green[0])
    line = line_by_hints(start(112).deal)
    fatal = review(112, False, line).fatal_move
    await alice.review(board)
    again = await alice.play(await alice.slash(deal="112", mode="pyramid-golf"), line[: fatal - 1])
    assert (await alice.press(again, "Hint")).green not in ([], [int(line[fatal - 1])])
