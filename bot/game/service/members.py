"""Who is listed in a server's standings, and who is hidden from them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from bot.game.model import Membership, Player, player_digest
from bot.game.refusals import HiddenHere
from bot.game.store import servers
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql, Transaction
from bot.platform.journal import Entry, Journal

Listener: TypeAlias = Callable[[Sql, int], Awaitable[None]]
HidingListener: TypeAlias = Callable[[Sql, int, int], Awaitable[None]]

# Hiding a player edits this many of the latest posts of a kind. Older ones follow when refreshed.
EDITED_ON_HIDING = 20
# In the journal, its subject is "server digest", and its details are "hidden" or "shown".
HIDING = "hiding"


def _is_up_to_date(listed: Membership, player: Player) -> bool:
    """A press in a DM does not show that the player is still on the server."""
    return listed.name == player.name and (listed.was_just_used or player.from_dm)


@dataclass
class Members:
    """Lists and hides a server's players, and tells features in the same transaction."""

    _db: Database
    _clock: Clock
    _journal: Journal
    _listeners: list[Listener] = field(default_factory=list)
    _hiding_listeners: list[HidingListener] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._journal.on_replay(HIDING, self._hide_or_restore_again)

    def listen(self, listener: Listener) -> None:
        """Call `listener` with each player whose results now show on more servers, or on fewer."""
        self._listeners.append(listener)

    def listen_for_hiding(self, listener: HidingListener) -> None:
        """Call `listener` with a server and a player who has just been hidden or restored there."""
        self._hiding_listeners.append(listener)

    async def _hiding_changed(self, tx: Sql, server: int, player: int) -> None:
        await self._changed(tx, player)
        for listener in self._hiding_listeners:
            await listener(tx, server, player)

    async def _changed(self, tx: Sql, player: int) -> None:
        for listener in self._listeners:
            await listener(tx, player)

    async def of(self, player: Player) -> Membership:
        """The player's standing on the server where they are. A DM needs no listing."""
        if player.server is None:
            return Membership(
                name=player.name,
                was_just_used=True,
                hidden=False,
                hidden_before_deleting=False,
                has_results=False,
            )
        return await servers.membership(
            self._db, player.server, player.id, unix_seconds(self._clock)
        )

    async def as_member_of(self, server: int, player: Player) -> Player:
        """The player as they are on that server, if they are listed there."""
        name = (await self.of(replace(player, server=server))).name
        return player if name is None else replace(player, name=name, server=server, from_dm=True)

    async def check_not_hidden(self, player: Player) -> None:
        if (await self.of(player)).is_hidden:
            raise HiddenHere

    async def enrol(self, tx: Sql, player: Player, before: Membership) -> None:
        """List the player where they are, under their present name. `tx` holds their lock."""
        if player.server is None or _is_up_to_date(before, player):
            return
        if before.hidden_before_deleting:
            await servers.hide(tx, player.server, player.id, player.name)
        await servers.enrol(tx, player, unix_seconds(self._clock))
        if before.name != player.name and before.has_results:
            await self._changed(tx, player.id)

    async def join(self, player: Player) -> Membership:
        """List the player where they are, and return their membership as it was before."""
        before = await self.of(player)
        if not _is_up_to_date(before, player):
            async with self._db.transaction(player.id) as tx:
                # A game may have ended since `before` was read, so assume that one has.
                await self.enrol(tx, player, replace(before, has_results=True))
        return before

    async def note_name(self, player: Player) -> None:
        """Give a listed player their present name. It lists nobody."""
        assert player.server
        if await servers.name_of(self._db, player.server, player.id) not in (None, player.name):
            async with self._db.transaction(player.id) as tx:
                await servers.rename(tx, player)
                await self._changed(tx, player.id)

    async def note_presence(self, tx: Sql, server: int, player: int, *, is_there: bool) -> None:
        """Record what Discord says of a listed player. `tx` holds their lock."""
        now = unix_seconds(self._clock)
        if await servers.set_has_left(tx, server, player, now, has_left=not is_there):
            await self._changed(tx, player)

    async def recount(self, tx: Transaction, players: Iterable[int]) -> None:
        """Tell features that more of these players' results count, as after a change of zone."""
        for player in sorted(players):
            await tx.lock(player)
            await self._changed(tx, player)

    async def hide(self, tx: Transaction, server: int, player: Player) -> None:
        await tx.lock(player.id)
        await servers.hide(tx, server, player.id, player.name)
        await self._record(tx, server, player.id, "hidden")
        await self._hiding_changed(tx, server, player.id)

    async def restore(self, tx: Transaction, server: int, player: Player) -> bool:
        """Show a hidden player again. False if they were not hidden."""
        await tx.lock(player.id)
        restored = await servers.restore(tx, server, player.id)
        await self._record(tx, server, player.id, "shown")
        await self._hiding_changed(tx, server, player.id)
        return restored

    async def _record(self, tx: Sql, server: int, player: int, state: str) -> None:
        await self._journal.record(tx, HIDING, f"{server} {player_digest(player, server)}", state)

    async def _hide_or_restore_again(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            server_text, digest = entry.subject.split()
            server = int(server_text)
            player = await servers.player_with_digest(self._db, server, digest)
            hidden = entry.details == "hidden"
            async with self._db.transaction(server) as tx:
                await servers.set_digest_hidden(tx, server, digest, hidden=hidden)
                if player is None:
                    continue
                if hidden:
                    await servers.hide(tx, server, player.id, player.name)
                else:
                    await servers.restore(tx, server, player.id)
                await self._hiding_changed(tx, server, player.id)
