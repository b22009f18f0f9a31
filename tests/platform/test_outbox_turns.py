import pytest

from bot.platform.outbox import NEW_DM, Topic, Urgency
from bot.platform.outbox_turns import MOST_PER_CHANNEL, MOST_PER_SERVER, OUTAGE_SERVERS, Turns
from tests.support.services import outbox_item

RACE = Topic(name="race", urgency=Urgency.LIVE)
DAILY_POST = Topic(name="daily post", urgency=Urgency.SOMETIME, makes_posts=True)


@pytest.fixture
def turns():
    return Turns({topic.name: topic for topic in (RACE, DAILY_POST)})


def race(**where):
    return outbox_item(1, topic="race", **where)


def daily_post(**where):
    return outbox_item(1, topic="daily post", **where)


@pytest.mark.parametrize(
    ("waited", "served"),
    [
        (4999, ["race", "race", "race", "race"]),
        (5000, ["daily post", "race", "daily post", "race"]),
    ],
)
def test_live_edits_go_first_until_another_topic_has_waited(turns, waited, served):
    due = [daily_post(server=1), race(server=2)]
    assert [turns.choose(due, [], waited).topic for _ in range(4)] == served


def test_a_slow_channel_holds_up_no_other_on_its_server(turns):
    slow, healthy = race(server=1, channel=10), race(server=1, channel=11)
    assert turns.choose([slow, healthy], [slow] * (MOST_PER_CHANNEL - 1), 0) == slow
    assert turns.choose([slow, healthy], [slow] * MOST_PER_CHANNEL, 0) == healthy


def test_a_slow_server_holds_up_no_other(turns):
    in_flight = [race(server=1, channel=10 + n) for n in range(MOST_PER_SERVER)]
    healthy = race(server=2, channel=99)
    assert turns.choose([race(server=1, channel=98), healthy], in_flight, 0) == healthy


def test_a_slow_route_holds_up_no_other_in_its_channel(turns):
    slow, post = race(server=1, channel=10), daily_post(server=1, channel=10)
    assert turns.choose([slow, post], [slow] * MOST_PER_SERVER, 0) == post


def test_dms_are_opened_one_at_a_time_and_open_ones_do_not_wait(turns):
    new, opened = daily_post(server=1, channel=NEW_DM), daily_post(server=1, channel=10)
    assert turns.choose([new, opened], [daily_post(server=2, channel=NEW_DM)], 0) == opened


def test_one_failing_server_is_no_outage(turns):
    for channel in range(10, 30):
        turns.note_failure(daily_post(server=1, channel=channel))
    assert turns.choose([daily_post(server=2)], [daily_post(server=1)], 0)


def test_in_an_outage_posts_go_one_at_a_time_until_one_gets_through(turns):
    for server in range(1, OUTAGE_SERVERS + 1):
        turns.note_failure(daily_post(server=server))
        turns.note_failure(race(server=server))
    in_flight = [daily_post(server=1), race(server=1)]
    assert turns.choose([daily_post(server=9)], in_flight, 0) is None
    assert turns.choose([race(server=9)], in_flight, 0)
    turns.note_success(daily_post(server=1))
    assert turns.choose([daily_post(server=9)], in_flight, 0)
