"""Results put straight into the store, for when playing them would take too long."""

from bot.service.table import record_try
from bot.store import dailies, servers


async def add_result(db, who, day, score, perfect=False, fatal_move=None):
    async with db.transaction() as tx:
        await servers.join(tx, who.server, who.id, who.name)
        await dailies.add_try(tx, day, who.id, 0)
        await record_try(tx, day, who.id, score, perfect, fatal_move)
