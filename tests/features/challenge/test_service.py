import pytest

from bot.engine.grading import best_score
from bot.engine.rules import Mode
from bot.features import challenge as challenges
from bot.features.challenge import EDITS, AlreadyIssued, CannotChallenge, OwnChallenge
from bot.platform.outbox import DeliveryFailure
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import ALICE, BOB, give_up, play, player
from tests.support.services import outbox_item


def listed(scoreboard):
    return [(leader.rank, leader.name, leader.score) for leader in scoreboard.leaders]


async def test_a_challenge_takes_one_score_from_each_player(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    end = await give_up(services, ALICE, board)
    challenge = (await services.challenges.issue(ALICE, end.game, end.revision)).challenge.id
    await services.draw_by_hand(BOB)
    won = await services.challenges.accept(BOB, challenge)
    won = await play(services, BOB, won, best_line(NORMAL))
    assert await services.challenges.accept(BOB, challenge) == won
    scores = await services.challenges.scoreboard(challenge)
    assert listed(scores) == [(1, "p2", NORMAL_BEST), (2, "p1", 0)]


async def test_an_accepted_challenge_has_the_rules_of_the_game_that_issued_it(services):
    board = await services.deal(ALICE, mode=Mode.FACE_DOWN, deal="2", wrap=True)
    end = await give_up(services, ALICE, board)
    await services.challenges.issue(ALICE, end.game, end.revision)
    accepted = await services.challenges.accept(BOB, end.game)
    assert accepted.sight == board.sight and accepted.sight.wrap
    won = await play(services, BOB, accepted, best_line(2, wrap=True))
    assert won.sight.score == won.best == end.best == best_score(2, True) != best_score(2, False)


async def test_the_issuers_score_stands_and_they_get_no_second_go(services, db):
    board = await services.deal(ALICE, deal=str(NORMAL))
    end = await play(services, ALICE, board, best_line(NORMAL))
    issued = await services.challenges.issue(ALICE, end.game, end.revision)
    assert listed(issued) == [(1, "p1", NORMAL_BEST)]
    with pytest.raises(OwnChallenge):
        await services.challenges.accept(ALICE, end.game)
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
        await services.draw_by_hand(who)
        board = await services.challenges.accept(who, end.game)
        await give_up(services, who, await play(services, who, board, "71"))
    assert listed(await services.challenges.scoreboard(end.game)) == [
        (1, "p2", 10),
        (1, "p3", 10),
        (3, "p1", 0),
    ]


async def issue(services, **how):
    end = await give_up(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)))
    return (await services.challenges.issue(ALICE, end.game, end.revision, **how)).challenge


async def test_a_challenge_hides_its_deal_during_the_try(services):
    challenge = await issue(services, language="de")
    assert (challenge.best, challenge.language) == (NORMAL_BEST, "de")
    assert (await services.challenges.accept(BOB, challenge.id)).deal is None


async def test_a_challenge_try_cannot_itself_be_a_challenge(services):
    board = await services.challenges.accept(BOB, (await issue(services)).id)
    end = await give_up(services, BOB, board)
    with pytest.raises(CannotChallenge):
        await services.challenges.issue(BOB, end.game, end.revision)


async def test_a_finished_try_is_counted_and_queues_an_edit(services):
    challenge = await issue(services)
    await give_up(services, BOB, await services.challenges.accept(BOB, challenge.id))
    assert await services.queued(EDITS) == [(challenge.id, 0)]
    assert (await services.challenges.scoreboard(challenge.id)).players == 2


async def test_its_post_is_noted_once_and_left_alone_after_a_lasting_failure(services):
    challenge = await issue(services)

    async def post():
        latest = (await services.challenges.scoreboard(challenge.id)).challenge
        return latest.channel, latest.message

    await services.challenges.note_post(challenge.id, 5, 6)
    await services.challenges.on_failure(outbox_item(challenge.id), DeliveryFailure.TEMPORARY)
    assert await post() == (5, 6)
    await services.challenges.on_failure(outbox_item(challenge.id), DeliveryFailure.FORBIDDEN)
    await services.challenges.note_post(challenge.id, 5, 6)
    assert await post() == (None, 6)


async def test_each_challenge_has_its_own_scores_and_is_edited_only_for_its_own_players(services):
    issued = {}
    for who in (ALICE, BOB):
        end = await give_up(services, who, await services.deal(who))
        issued[who] = await services.challenges.issue(who, end.game, end.revision)
    assert [each.name for each in issued[BOB].leaders] == [BOB.name]
    await services.erasure.erase(ALICE.id)
    assert await services.queued(EDITS) == [(issued[ALICE].challenge.id, 0)]


async def test_hiding_finds_the_players_latest_challenges_on_that_server_alone(db):
    for number, (server, who) in enumerate([(1, ALICE), (1, ALICE), (2, ALICE), (1, BOB)], 1):
        row = dict.fromkeys(challenges.CHALLENGES.columns, number) | {
            "mode": "escalator",
            "language": "en",
        }
        await challenges.CHALLENGES.insert(db, **row | {"posted_on": server})
        score = dict.fromkeys(challenges.SCORES.columns, 0) | {"name": who.name}
        await challenges.SCORES.insert(db, **score | {"challenge": number, "player": who.id})
    assert await challenges.latest_scored_on(db, 1, ALICE.id, 1) == [2]


@pytest.mark.parametrize("from_version_2_0", [False, True])
async def test_hiding_a_player_has_their_challenges_posts_edited(services, db, from_version_2_0):
    end = await give_up(services, ALICE, await services.deal(ALICE))
    await services.challenges.issue(ALICE, end.game, end.revision)
    if from_version_2_0:
        await db.write("UPDATE challenges SET posted_on = NULL")
    await give_up(services, BOB, await services.challenges.accept(BOB, end.game))
    await db.write("DELETE FROM outbox")
    await services.configure(BOB.server, hide=BOB)
    assert await services.queued(EDITS) == [(end.game, 0)]
