"""Keeping titles in the journal, so that a restore cannot give one to somebody else."""

import json
from collections.abc import Sequence
from datetime import timedelta

from bot.features.standings.model import TotalKey
from bot.features.standings.settled import store
from bot.features.standings.settled.model import Contender, nobodys_id
from bot.game.model import player_digest
from bot.game.store import players, servers
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal

TITLE = "title"  # its subject in the journal is "server span first_day"
KEPT = timedelta(days=35)  # longer than any backup, by default
_RUNNERS_UP = 5


async def record(journal: Journal, tx: Sql, table: TotalKey, found: Sequence[Contender]) -> None:
    """The journal gets the best few scores, and the player who was in form."""
    scores = sorted({each.score for each in found}, reverse=True)[: 1 + _RUNNERS_UP]
    details = [
        vars(each) | {"player": player_digest(each.player)}
        for each in found
        if each.score in scores or each.earlier_best
    ]
    subject = f"{table.server} {table.span} {table.first_day}"
    await journal.record(tx, TITLE, subject, json.dumps(details), KEPT)


async def replay(db: Database, entries: Sequence[Entry]) -> None:
    """Store the titles again. That of a player whom this database does not know is vacant."""
    details = {entry.subject: json.loads(entry.details) for entry in entries}
    digests = {each["player"] for leaders in details.values() for each in leaders}
    known = await players.with_digests(db, [servers.MEMBERS], digests)
    for subject, leaders in details.items():
        server, span, first_day = subject.split()
        table = TotalKey(server=int(server), span=span, first_day=int(first_day))
        found = [
            Contender(**each | {"player": known.get(each["player"]) or nobodys_id()})
            for each in leaders
        ]
        async with db.transaction(table.server) as tx:
            await store.set_contenders(tx, table, found)
