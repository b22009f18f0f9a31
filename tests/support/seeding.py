"""Results put straight into the store, for when playing them would take too long."""

from bot.features.daily import store as dailies
from bot.features.standings import store as standings
from bot.features.standings.model import totalled
from bot.game.store import servers


async def add_result(db, who, day, score, perfect=False, fatal_move=None):
    async with db.transaction() as tx:
        await servers.join(tx, who)
        await tx.write(dailies.TRIES.insert, day, who.id, 0, None, None, None)
        await dailies.finish_try(tx, day, who.id, score, perfect, fatal_move)
        for window in totalled(day):
            await standings.retotal(tx, who.id, window)
