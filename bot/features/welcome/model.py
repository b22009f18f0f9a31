"""The values of the welcome."""

from datetime import timedelta
from enum import StrEnum

from bot.platform.outbox import Topic, Urgency

# The subject is the server, and the item's channel is where it goes.
WELCOMES = Topic(name="welcome", urgency=Urgency.SOON, makes_posts=True)
# Discord names every server at each login, so only one joined this recently is taken to be new.
NEWLY_ADDED = timedelta(minutes=10)


class Greeting(StrEnum):
    """What a server is told only once. The values are stored."""

    WELCOME = "welcome"
    SET_UP = "set up"
