from bot.engine.grading import best_score
from bot.engine.rules import Mode
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import ALICE, BOB, give_up, play


async def test_a_challenge_takes_one_score_from_each_player(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    end = await give_up(services, ALICE, board)
    challenge = (await services.challenges.issue(ALICE, end.game, end.revision)).challenge.id
    won = await services.challenges.accept(BOB, challenge, (5, 6))
    won = await play(services, BOB, won, best_line(NORMAL))
    assert await services.challenges.accept(BOB, challenge, (5, 6)) == won
    scores = await services.challenges.scoreboard(challenge)
    assert scores.leaders == [(1, "p2", NORMAL_BEST, False), (2, "p1", 0, False)]
    assert scores.challenge[-2:] == (5, 6)


async def test_an_accepted_challenge_has_the_rules_of_the_game_that_issued_it(services):
    board = await services.deal(ALICE, mode=Mode.FACE_DOWN, deal="2", wrap=True)
    end = await give_up(services, ALICE, board)
    await services.challenges.issue(ALICE, end.game, end.revision)
    accepted = await services.challenges.accept(BOB, end.game, (5, 6))
    assert accepted.sight == board.sight and accepted.sight.wrap
    won = await play(services, BOB, accepted, best_line(2, wrap=True))
    assert won.sight.score == won.best == end.best == best_score(2, True) != best_score(2, False)
