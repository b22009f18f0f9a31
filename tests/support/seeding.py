"""Results put straight into the store, for when playing them would take too long."""

from datetime import UTC, datetime

from bot.features.daily import store as dailies
from bot.features.standings.service.totals import Totals
from bot.game.store import servers


async def add_result(db, who, day, score, perfect=False, fatal_move=None, finished=None):
    async with db.transaction() as tx:
        await servers.enrol(tx, who)
        row = (day, who.id, 0, score, perfect, fatal_move, None, finished)
        await tx.write(dailies.TRIES.insert, *row)
        await Totals(lambda: datetime(2099, 1, 1, tzinfo=UTC)).refresh(tx, who.id)
