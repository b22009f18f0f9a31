import pytest

from bot.engine.grading import best_score
from bot.engine.rules import Mode
from bot.features.challenge.model import AlreadyIssued, OwnChallenge
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import ALICE, BOB, give_up, play, player


async def test_a_challenge_takes_one_score_from_each_player(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    end = await give_up(services, ALICE, board)
    challenge = (await services.challenges.issue(ALICE, end.game, end.revision)).challenge.id
    won = await services.challenges.accept(BOB, challenge, (5, 6))
    won = await play(services, BOB, won, best_line(NORMAL))
    assert await services.challenges.accept(BOB, challenge, (5, 6)) == won
    scores = await services.challenges.scoreboard(challenge)
    assert scores.leaders == [(1, "p2", NORMAL_BEST, False), (2, "p1", 0, False)]
    assert scores.challenge[5:7] == (5, 6)


async def test_an_accepted_challenge_has_the_rules_of_the_game_that_issued_it(services):
    board = await services.deal(ALICE, mode=Mode.FACE_DOWN, deal="2", wrap=True)
    end = await give_up(services, ALICE, board)
    await services.challenges.issue(ALICE, end.game, end.revision)
    accepted = await services.challenges.accept(BOB, end.game, (5, 6))
    assert accepted.sight == board.sight and accepted.sight.wrap
    won = await play(services, BOB, accepted, best_line(2, wrap=True))
    assert won.sight.score == won.best == end.best == best_score(2, True) != best_score(2, False)


async def test_the_issuers_score_stands_and_they_get_no_second_go(services, db):
    board = await services.deal(ALICE, deal=str(NORMAL))
    end = await play(services, ALICE, board, best_line(NORMAL))
    issued = await services.challenges.issue(ALICE, end.game, end.revision)
    assert issued.leaders == [(1, "p1", NORMAL_BEST, False)]
    with pytest.raises(OwnChallenge):
        await services.challenges.accept(ALICE, end.game, (5, 6))
    with pytest.raises(AlreadyIssued):
        await services.challenges.candidate(ALICE, end.game, end.revision)
    await services.challenges.withdraw(end.game)
    assert await services.challenges.issue(ALICE, end.game, end.revision) == issued
    await services.erasure.erase(ALICE.id)
    assert [subject for (subject,) in await db.read("SELECT subject FROM outbox")] == [end.game]


async def test_ties_share_a_rank_and_the_best_come_first(services):
    end = await give_up(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)))
    await services.challenges.issue(ALICE, end.game, end.revision)
    for who in (BOB, player(3)):
        board = await services.challenges.accept(who, end.game, (5, 6))
        await give_up(services, who, await play(services, who, board, "71"))
    leaders = (await services.challenges.scoreboard(end.game)).leaders
    assert [leader[:3] for leader in leaders] == [(1, "p2", 10), (1, "p3", 10), (3, "p1", 0)]
