"""A new server's one welcome, and the offer of Set up to its first admin."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.features.daily.views import daily_button
from bot.features.lesson import learn_button
from bot.features.server.admin.views import set_up_button
from bot.features.server.daily_post import store as post_store
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.messages import Message, embed
from bot.platform.discord.portal import invite_link
from bot.text.language import _

# The subject is the server, and the item's channel is where it goes.
WELCOMES = outbox.Topic(name="welcome", urgency=outbox.Urgency.SOON, makes_posts=True)
# Discord names every server at each login, so only one joined this recently is taken to be new.
NEWLY_ADDED = timedelta(minutes=10)


class Greeting(StrEnum):
    """What a server is told only once. The values are stored."""

    WELCOME = "welcome"
    SET_UP = "set up"


GREETINGS = StoredTable(name="greetings", key=("server", "name"), player_columns=())


async def forget_greetings(db: Sql, server: int) -> None:
    """A server that removes the bot and adds it again is new once more."""
    await GREETINGS.delete(db, server=server)


@dataclass
class Welcomes:
    """Sees that each greeting is given once."""

    _db: Database
    _clock: Clock

    def is_newly_added(self, joined_at: datetime) -> bool:
        return self._clock() - joined_at < NEWLY_ADDED

    async def welcome(self, server: int, channel: int) -> None:
        async with self._db.transaction(server) as tx:
            if await GREETINGS.insert_if_new(tx, server=server, name=Greeting.WELCOME):
                await outbox.enqueue(tx, WELCOMES, server, server=server, channel=channel)

    async def should_offer_set_up(self, server: int) -> bool:
        """True once, on a server that has no daily post."""
        if await GREETINGS.find(self._db, server=server, name=Greeting.SET_UP):
            return False
        if (await post_store.load(self._db, server)).channel:
            return False
        return await GREETINGS.insert_if_new(self._db, server=server, name=Greeting.SET_UP)


def welcome() -> Message:
    lines = [
        _("Clear a pyramid of cards, one rank up or down at a time."),
        _("Everyone here gets the same deal each day. Type `/escalator` to practise."),
    ]
    rows = [[daily_button()], [learn_button(), set_up_button()]]
    return Message(embed=embed(_("Escalator"), lines), rows=rows)


def offer(application: int | None, *, has_bot: bool) -> Message:
    text = _("You manage this server. One post a day can show everyone's scores here.")
    if has_bot:
        return Message(text, rows=[[set_up_button()]])
    link = f"<{invite_link(application)}>"  # the brackets stop a preview
    return Message("\n".join([text, _("[Add the bot]({link}) to have it.", link=link)]))


async def post_welcome(languages: ServerLanguages, delivery: Delivery) -> None:
    delivery.expire_after(timedelta(days=1))
    await languages.use_language_of(delivery.item.subject)
    await delivery.post(delivery.item.destination, welcome())
