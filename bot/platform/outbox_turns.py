"""Choosing which due item is sent next, so that a slow or busy destination delays no other."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from bot.platform.outbox import NEW_DM, OutboxItem, Topic, Urgency

# Each limit is on the items of one topic that are in flight, since Discord limits by route.
MOST_PER_CHANNEL = 5
MOST_PER_SERVER = 10
MOST_POSTS = 20
MOST_EDITS = 100
# When posts to this many servers fail in a row, Discord is taken to be down. They are then tried
# one at a time, because each post that is tried in an outage may or may not have been made.
OUTAGE_SERVERS = 5
# Once an item has waited this long, it takes turns with the live ones.
PATIENCE_MS = {Urgency.LIVE: 0, Urgency.SOON: 2000, Urgency.SOMETIME: 5000}


class Turns:
    """Remembers which topic was served last, and which servers are failing."""

    def __init__(self, topics: Mapping[str, Topic]) -> None:
        self._topics = topics
        self._turns = count(1)
        self._last_turn: dict[str, int] = defaultdict(int)
        self._failing: dict[str, set[int]] = defaultdict(set)

    def note_success(self, item: OutboxItem) -> None:
        self._failing[item.topic].clear()

    def note_failure(self, item: OutboxItem) -> None:
        self._failing[item.topic].add(item.server or item.destination)

    def _most_in_flight(self, topic: str) -> int:
        if not self._topics[topic].makes_posts:
            return MOST_EDITS
        return 1 if len(self._failing[topic]) >= OUTAGE_SERVERS else MOST_POSTS

    def _has_room(self, item: OutboxItem, in_flight: Collection[OutboxItem]) -> bool:
        same_topic = [other for other in in_flight if other.topic == item.topic]
        same_channel = sum(other.destination == item.destination for other in same_topic)
        same_server = sum(other.server == item.server for other in same_topic) if item.server else 0
        return (
            len(same_topic) < self._most_in_flight(item.topic)
            and same_server < MOST_PER_SERVER
            and same_channel < (1 if item.channel == NEW_DM else MOST_PER_CHANNEL)
        )

    def _urgency(self, item: OutboxItem, now: int) -> Urgency:
        urgency = self._topics[item.topic].urgency
        return Urgency.LIVE if now - item.waiting_since >= PATIENCE_MS[urgency] else urgency

    def choose(
        self, due: Sequence[OutboxItem], in_flight: Collection[OutboxItem], now: int
    ) -> OutboxItem | None:
        """The next item to send, if any has room. `due` has each topic's items in their order."""
        first_of_topic: dict[str, OutboxItem] = {}
        for item in due:
            if item.topic not in first_of_topic and self._has_room(item, in_flight):
                first_of_topic[item.topic] = item
        chosen = min(
            first_of_topic.values(),
            key=lambda item: (self._urgency(item, now), self._last_turn[item.topic]),
            default=None,
        )
        if chosen:
            self._last_turn[chosen.topic] = next(self._turns)
        return chosen
