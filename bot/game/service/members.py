"""Who is listed on a server. Features hear of each change in the transaction that makes it."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.game.model import Player
from bot.game.refusals import HiddenHere
from bot.game.store import servers
from bot.game.store.servers import Membership
from bot.platform.database.sql import Database, Sql, Transaction

Listener: TypeAlias = Callable[[Sql, int], Awaitable[None]]


class Members:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """It is told of a player whose results now show on more servers, or on fewer."""
        self._listeners.append(listener)

    async def _changed(self, tx: Sql, player: int) -> None:
        for hear in self._listeners:
            await hear(tx, player)

    async def of(self, player: Player) -> Membership:
        if player.server is None:
            return Membership(player.name, False, False, False)
        return await servers.membership(self._db, player.server, player.id)

    async def check_not_hidden(self, player: Player) -> None:
        if (await self.of(player)).is_hidden:
            raise HiddenHere

    async def enrol(self, tx: Sql, player: Player, before: Membership) -> None:
        """List the player where they are, under their present name. `tx` holds their lock."""
        if player.server is None or before.name == player.name:
            return
        if before.hidden_before_deleting:
            await servers.hide(tx, player.server, player.id, player.name)
        await servers.enrol(tx, player)
        if before.name is None and before.has_results:
            await self._changed(tx, player.id)

    async def join(self, player: Player) -> Membership:
        """Like `enrol`, in a transaction of its own. Returns how things stood before."""
        if (before := await self.of(player)).name != player.name:
            async with self._db.transaction(player.id) as tx:
                await self.enrol(tx, player, before._replace(has_results=True))
        return before

    async def hide(self, tx: Transaction, server: int, player: Player) -> None:
        await tx.lock(player.id)
        await servers.hide(tx, server, player.id, player.name)
        await self._changed(tx, player.id)

    async def restore(self, tx: Transaction, server: int, player: Player) -> bool:
        await tx.lock(player.id)
        restored = await servers.restore(tx, server, player.id)
        await self._changed(tx, player.id)
        return restored
