"""`escalator-bot status`. It reads only the database and the backups, so it needs no token."""

import json
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import click

from bot.cli.assembly import backup_folder
from bot.config.model import Config
from bot.errors import EscalatorError
from bot.features.puzzle import store as puzzle_store
from bot.game.ids import first_id_at
from bot.game.store import games as game_store
from bot.platform import failures, installation, outbox, shards
from bot.platform.database import instance_lock, schema
from bot.platform.database.backups import Backup
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.sql import Database


@dataclass(frozen=True, kw_only=True)
class Status:
    """How the bot is. A figure is None if the database cannot give it."""

    running: bool
    connected: bool = False  # to Discord, on every shard
    last_seen: int | None = None  # when it was last known to be connected
    servers: int | None = None
    players_today: int | None = None
    players_this_week: int | None = None
    games: int | None = None
    last_backup: Backup | None = None
    daily_backups: bool
    waiting_posts: int = 0
    stuck: list[str] = field(default_factory=list)

    @property
    def is_up(self) -> bool:
        return self.running and self.connected


def _when(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def _iso(seconds: int | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()


def _failure(failure: failures.Failure) -> str:
    where = f" on {failure.servers:,} server(s)" if failure.servers else ""
    return f"Could not {failure.work}{where} since {_when(failure.since)}: {failure.cause}"


async def _players_since(db: Database, moment: datetime) -> int:
    first_id = first_id_at(int(moment.timestamp()))
    players = await game_store.players_since(db, first_id)
    return len(players | await puzzle_store.players_since(db, first_id))


async def _with_figures(status: Status, db: Database, now: datetime) -> Status:
    """Add what only a database of the latest format can say."""
    seconds = int(now.timestamp())
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    reports = await shards.reports(db)
    up = {report.shard for report in reports if report.is_up(seconds)}
    down = [n for n in range(reports[0].shard_count if reports else 1) if n not in up]
    backlogs = await outbox.backlogs(db, 1000 * seconds)
    stuck = [
        f"A {each.topic} is not getting through to Discord: {each.items:,} waiting, the oldest "
        f"since {_when(each.waiting_since // 1000)}."
        for each in backlogs
        if each.is_stuck
    ]
    if status.running and up:
        stuck += [f"Shard {shard} is not connected." for shard in down]
    stuck += map(_failure, await failures.to_report(db, now))
    if not await db.has_room():
        stuck.append("The database's disk is full.")
    return replace(
        status,
        connected=status.running and not down,
        servers=sum(report.servers for report in reports) if reports else None,
        players_today=await _players_since(db, midnight),
        players_this_week=await _players_since(db, midnight - timedelta(days=now.weekday())),
        games=await game_store.count_all(db),
        waiting_posts=sum(each.items for each in backlogs),
        stuck=stuck,
    )


async def read_status(config: Config, db: Database, now: datetime) -> Status:
    status = Status(running=await db.is_in_use(), daily_backups=config.makes_daily_backups())
    scripts = schema.migrations()
    version = await schema.readable_version(db, scripts)
    if version == 0:
        return status
    taken = await backup_folder(config, db).backups()
    status = replace(
        status,
        last_seen=(await installation.history(db)).last_seen,
        last_backup=taken[-1] if taken else None,
    )
    if version < len(scripts):
        return replace(status, stuck=["The database is upgraded when this version next starts."])
    return await _with_figures(status, db, now)


def _state(status: Status) -> str:
    if status.is_up:
        return "Running, and connected to Discord."
    state = "Started, but not connected to Discord." if status.running else "Not running."
    return f"{state} It was last up at {_when(status.last_seen)}." if status.last_seen else state


def _backup(status: Status) -> str:
    backup = status.last_backup
    found = f"{_when(backup.taken_at)}, {backup.path}" if backup else None
    if status.daily_backups:
        return found or "None yet."
    return f"{found or 'None'}. The bot takes no backups: daily backups are off."


def summary(status: Status) -> dict[str, str]:
    """The lines for people, each under its subject."""
    lines = {"bot": _state(status)}
    if status.servers is not None:
        lines["servers"] = f"{status.servers:,}"
    if status.games is not None:
        lines["players"] = f"{status.players_today:,} today, {status.players_this_week:,} this week"
        lines["games"] = f"{status.games:,}"
    lines["last backup"] = _backup(status)
    return lines


def _as_json(status: Status) -> dict[str, Any]:
    backup = status.last_backup
    return vars(status) | {
        "last_seen": _iso(status.last_seen),
        "last_backup": backup and {"path": str(backup.path), "taken_at": _iso(backup.taken_at)},
    }


async def print_status(config: Config, *, as_json: bool) -> bool:
    """False if the bot is down."""
    try:
        async with open_database(config.database, migrate=False) as db:
            status = await read_status(config, db, await installation.estimate_time(db))
    except EscalatorError as error:
        running = not is_postgres(config.database) and instance_lock.is_held(Path(config.database))
        daily_backups = config.makes_daily_backups()
        status = Status(running=running, daily_backups=daily_backups, stuck=[str(error)])
        lines = {"bot": "It cannot be serving players without its database."}
    else:
        lines = summary(status)
    if as_json:
        click.echo(json.dumps(_as_json(status)))
    else:
        stuck = [("stuck", problem) for problem in status.stuck or ["Nothing."]]
        for subject, text in (*lines.items(), *stuck):
            click.echo(f"{subject.capitalize():<13}{text}")
    return status.is_up
