"""Which greetings each server has had."""

from bot.features.welcome.model import Greeting
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

GREETINGS = StoredTable(name="greetings", key=("server", "name"), player_columns=())


async def has_had(db: Sql, server: int, greeting: Greeting) -> bool:
    return await GREETINGS.find(db, server=server, name=greeting) is not None


async def claim(db: Sql, server: int, greeting: Greeting) -> bool:
    """False if the server has had it."""
    return await GREETINGS.insert_if_new(db, server=server, name=greeting)
