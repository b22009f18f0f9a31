"""Results put straight into the store, for when playing them would take too long."""

from bot.service import calendar
from bot.store import dailies, servers, standings
from bot.store.standings import Span


async def add_result(db, who, day, score, perfect=False, fatal_move=None):
    async with db.transaction() as tx:
        await servers.join(tx, who.server, who.id, who.name)
        await dailies.add_try(tx, day, who.id, 0)
        await dailies.finish_try(tx, day, who.id, score, perfect, fatal_move)
        for span in (Span.WEEK, Span.MONTH, Span.ALL):
            await standings.retotal(tx, who.id, calendar.stretch(span, day))
