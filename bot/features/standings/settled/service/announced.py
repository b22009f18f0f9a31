"""Keeping titles in the journal, so that a restore cannot give one to somebody else."""

import json
from collections.abc import Sequence
from datetime import timedelta

from bot.features.standings.model import SETTLING, TotalKey
from bot.features.standings.settled import store
from bot.features.standings.settled.model import Contender, nobodys_id
from bot.game.model import player_digest
from bot.game.store import players, servers
from bot.platform import timers
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal

TITLE = "title"  # its subject in the journal is "server span first_day"
KEPT = timedelta(days=35)  # longer than any backup, by default
_RUNNERS_UP = 5


def _subject(table: TotalKey) -> str:
    return f"{table.server} {table.span} {table.first_day}"


async def is_recorded(journal: Journal, db: Sql, table: TotalKey) -> bool:
    return await journal.details(db, TITLE, _subject(table)) is not None


async def record(journal: Journal, tx: Sql, table: TotalKey, found: Sequence[Contender]) -> None:
    """The journal gets the best few scores, and the player who was in form."""
    scores = sorted({each.score for each in found}, reverse=True)[: 1 + _RUNNERS_UP]
    details = [
        vars(each)
        | {"player": player_digest(each.player), "here": player_digest(each.player, table.server)}
        for each in found
        if each.score in scores or each.earlier_best
    ]
    await journal.record(tx, TITLE, _subject(table), json.dumps(details), KEPT)


async def before_erasing(journal: Journal, tx: Sql, player: int) -> None:
    """As in the hall of fame, the player's places become vacant, or pass on if they are hidden."""
    digest = player_digest(player)
    for server, listing in (await servers.listings(tx, player)).items():
        for entry in await journal.about_server(tx, TITLE, server):
            leaders = json.loads(entry.details)
            if own := [each for each in leaders if each["player"] == digest]:
                leaders.remove(own[0])
                if not listing.hidden:
                    leaders.append(own[0] | {"player": None, "here": None})
                await journal.record(tx, TITLE, entry.subject, json.dumps(leaders), KEPT)


async def replay(db: Database, entries: Sequence[Entry]) -> None:
    """Store the titles again. That of a player whom this database does not know is vacant."""
    details = {entry.subject: json.loads(entry.details) for entry in entries}
    digests = {each["player"] for leaders in details.values() for each in leaders}
    known = await players.with_digests(db, [servers.MEMBERS], digests)
    for subject, leaders in details.items():
        server, span, first_day = subject.split()
        table = TotalKey(server=int(server), span=span, first_day=int(first_day))
        hidden = await servers.hidden_digests(db, table.server)
        found = [
            Contender(
                player=known.get(each["player"]) or nobodys_id(),
                score=each["score"],
                finished=each["finished"],
                earlier_best=each["earlier_best"],
            )
            for each in leaders
            if each["player"] in known or each.get("here") not in hidden
        ]
        async with db.transaction(table.server) as tx:
            await store.set_contenders(tx, table, found)
            await timers.schedule(tx, SETTLING, {table.server: None})
