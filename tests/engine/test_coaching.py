import random
from statistics import mean

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, reference_chance, reference_results
from bot.engine.hints import Reason, face_down_hint, face_up_hint
from bot.engine.pyramid import CARDS_LEFT, MASKS, REMOVALS
from bot.engine.review import review
from bot.engine.rules import DRAW, Mode, Position
from bot.engine.sight import see
from bot.engine.solver import solve
from bot.features.coach.views.hints import advice
from bot.game.deal_lists import DealList
from bot.game.model import Style
from bot.game.views.emoji import EmojiSet, artwork
from bot.game.views.styles import STYLES
from bot.game.views.table import Table
from tests.support.lines import KNOWN, NORMAL, UNWINNABLE, best_line, losing_line, start
from tests.support.plain_search import plain_search
from tests.support.players import cleared_by_hints


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['deal']}-{row['wrap']}")
def test_following_hints_reaches_the_best_score_and_each_reason_is_true(row):
    number, wrap = row["deal"], row["wrap"]
    position, line, solution = start(number, wrap), "", solve(Deal.numbered(number), wrap)
    while not position.over:
        hint = face_up_hint(number, wrap, line)
        after = position.after(hint.move)
        assert hint.lost != row["winnable"]
        said = advice(hint._replace(lost=False), see(position, Mode.FACE_UP), Style.EMOJI)
        assert len(said) < 80
        offers = {(p := position.after(m)).top: p for m in position.moves() if m != DRAW}
        rest = after.spell(solution.best_line(after))
        showing = {row["cards"][place] for place, _ in REMOVALS[after.shape]}
        match hint.reason:
            case Reason.RUN:
                assert list(hint.cards) == rest[: len(hint.cards)]
            case Reason.UNCOVERS:
                assert set(hint.cards) <= showing
            case Reason.LOOSENS:
                assert hint.cards and not set(hint.cards) & showing
            case Reason.PLAY_LOSES:
                assert not solution.can_win(offers[hint.card])
            case Reason.PLAY_COSTS:
                assert 0 < hint.amount == row["best_score"] - solution.reachable(offers[hint.card])
            case Reason.STUCK:
                assert not offers
            case _:
                assert after.won
        position, line = after, line + str(hint.move)
    assert position.score == row["best_score"]


def test_the_fatal_move_is_the_first_after_which_brute_force_cannot_win():
    line = losing_line(NORMAL)
    search, ranks = plain_search(start(NORMAL).deal.cards, False), start(NORMAL).deal.pile_ranks()
    expected = next(n for n in range(24) if search(MASKS[0], n, ranks[n], 0)[1])
    found = review(NORMAL, False, line)
    assert (found.fatal.number, found.fatal.played) == (expected, None)
    assert found.fatal.better in start(NORMAL).deal.cards[21:28]
    assert face_up_hint(NORMAL, False, line[:22]).last_winnable == expected - 1
    assert not face_up_hint(NORMAL, False, line[: expected - 1]).lost


def test_slips_account_for_every_point_lost():
    line = losing_line(NORMAL)
    found = review(NORMAL, False, line)
    assert sum(s.cost for s in found.slips) == found.best_score - start(NORMAL).replay(line).score
    assert start(NORMAL).replay(found.best_line).score == found.best_score
    assert review(NORMAL, False, best_line(NORMAL)).slips == ()


def test_a_deal_that_could_never_be_won_has_no_fatal_move():
    assert review(UNWINNABLE, False, losing_line(UNWINNABLE)).fatal is None
    hint = face_up_hint(UNWINNABLE, False, "77")
    assert (hint.lost, hint.last_winnable) == (True, None)


def test_deals_that_differ_only_in_hidden_cards_look_and_hint_alike():
    chance, emoji = random.Random(1), EmojiSet()
    emoji.update({name: index for index, name in enumerate(artwork())})
    for number in range(1, 11):
        position, line = start(number), ""
        while CARDS_LEFT[position.shape] > 3 and position.drawn < 21:
            exposed, cards = dict(REMOVALS[position.shape]), list(position.deal.cards)
            hidden = [p for p in range(28) if MASKS[position.shape] >> p & 1 and p not in exposed]
            hidden += range(29 + position.drawn, 52)
            unseen = [cards[place] for place in hidden]
            turn = chance.randrange(1, len(unseen))
            for place, card in zip(hidden, unseen[turn:] + unseen[:turn], strict=True):
                cards[place] = card
            twin = Position.start(Deal(tuple(cards)), False).replay(line)
            ours, theirs = see(position, Mode.FACE_DOWN), see(twin, Mode.FACE_DOWN)
            assert twin.deal != position.deal
            assert face_down_hint(ours) == face_down_hint(theirs)
            for style in Style:
                assert STYLES[style].table(Table(sight=ours), emoji) == STYLES[style].table(
                    Table(sight=theirs), emoji
                )
            move = face_down_hint(ours).move
            position, line = position.after(move), line + str(move)


def test_face_down_hints_clear_more_than_the_reference_player():
    deals = [Deal.numbered(number) for number in range(1, 1001)]
    reference = [sum(n * p for n, p in reference_results(deal, False).items()) for deal in deals]
    assert mean(map(cleared_by_hints, deals)) > mean(reference)


def test_face_down_hints_win_normal_deals_at_least_as_often():
    numbers = DealList.of(Mode.FACE_DOWN, Difficulty.NORMAL, wrap=False).read().numbers[:1000]
    deals = [Deal.numbered(number) for number in numbers]
    wins = sum(cleared_by_hints(deal) == 28 for deal in deals)
    assert wins >= sum(reference_chance(deal, False) for deal in deals)
