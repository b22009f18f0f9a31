"""Changing a server's settings, and looking into a member's tries."""

import asyncio
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from bot.features.daily import store as daily_store
from bot.features.server import champion, panel
from bot.features.server.admin import model
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.service import post_now
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.settled import store as settled_store
from bot.features.standings.totals import counted
from bot.game import days
from bot.game.ids import seconds_of
from bot.game.model import Server
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform import timers
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql, Transaction
from bot.platform.journal import Journal
from bot.text.typed_zones import read_zone


async def _change_daily_post(tx: Sql, server: int, changes: model.SettingChanges) -> None:
    schedule = await post_store.load(tx, server)
    if changes.recap_channel or changes.recap_off:
        schedule = replace(schedule, channel=changes.recap_channel, problem=None)
    if changes.recap_hour is not None:
        schedule = replace(schedule, hour=changes.recap_hour)
    await post_store.save(tx, schedule)


def _check_consistent(changes: model.SettingChanges) -> None:
    if changes.recap_channel and changes.recap_off:
        raise model.Contradiction("recap_channel", "recap_off")
    if changes.champion_role and changes.champion_off:
        raise model.Contradiction("champion_role", "champion_off")
    if changes.hide and changes.restore and changes.hide.id == changes.restore.id:
        raise model.Contradiction("hide", "restore")


@dataclass
class Admin:
    """Applies an admin's changes to the features that own each setting."""

    _db: Database
    _clock: Clock
    _members: Members
    _journal: Journal

    async def change(
        self, server: int, changes: model.SettingChanges, admin: int = 0, locale: str | None = None
    ) -> model.ServerSettings:
        """Make all of the changes or none, and return the settings as they now are."""
        _check_consistent(changes)
        if changes.zone is not None:
            # This runs in a thread, because its first use loads the lists of places.
            changes = replace(changes, zone=await asyncio.to_thread(read_zone, changes.zone))
        if changes != model.SettingChanges():
            async with self._db.transaction(server) as tx:
                await self._change_server(tx, server, changes, locale)
                await _change_daily_post(tx, server, changes)
                await self._change_hidden(tx, server, changes)
                if changes.champion_role or changes.champion_off:
                    await champion.choose_role(tx, server, changes.champion_role, admin)
                if changes.panel:
                    await panel.place(tx, server, changes.panel)
                if changes.panel_off:
                    await panel.turn_off(tx, server)
                if changes.post_now:
                    zone = (await servers.load(tx, server)).zone
                    await post_now(tx, server, days.today(self._clock(), zone))
                await timers.look_again(tx, server)
        if changes.hide or changes.restore:
            await self._journal.save()
        return await self.settings(server)

    async def settings(self, server: int) -> model.ServerSettings:
        settings = await servers.load(self._db, server)
        zones = await servers.zone_history(self._db, server)
        today = days.today(self._clock(), settings.zone)
        settled = await settled_store.latest_day(self._db, server)
        daily_post = await post_store.load(self._db, server)
        return model.ServerSettings(
            server=settings,
            local_time=self._clock().astimezone(ZoneInfo(settings.zone)),
            final_until=zones.ends_at(settled)
            if settled is not None and settled >= today
            else None,
            daily_post=daily_post,
            todays_post=await post_store.find_post(self._db, server, today),
            next_post_at=daily_post.due_at(max(today, daily_post.last_day) + 1, zones),
            hidden=await servers.hidden(self._db, server),
            champion=await champion.load_role(self._db, server),
            panel=await panel.load(self._db, server),
        )

    async def _change_server(
        self, tx: Transaction, server_id: int, changes: model.SettingChanges, locale: str | None
    ) -> None:
        server = await servers.load(tx, server_id)
        if changes.zone and changes.zone != server.zone:
            await self._change_zone(tx, server, changes.zone)
            server = replace(server, zone=changes.zone)
        if changes.private_boards is not None:
            server = replace(server, private_boards=changes.private_boards)
        if changes.language is not None:
            server = replace(server, language=changes.language or None)
            await panel.mark_outdated(tx, server_id)
            await post_store.mark_changed_on(tx, server_id)
        await servers.save(tx, replace(server, locale=locale or server.locale))

    async def _change_zone(self, tx: Transaction, server: Server, zone: str) -> None:
        """If that brings back a date that had ended, whatever came too late for it now counts."""
        today = days.today(self._clock(), zone)
        ended_at = int((await servers.zone_history(tx, server.id)).ends_at(today).timestamp())
        now = unix_seconds(self._clock)
        await servers.change_zone(tx, server, zone, now)
        await panel.mark_outdated(tx, server.id)
        if ended_at <= now:
            came_late = await servers.listed_since(tx, server.id, ended_at)
            began_late = await daily_store.began_since(tx, server.id, today, ended_at)
            await self._members.recount(tx, {*came_late, *began_late})

    async def _change_hidden(
        self, tx: Transaction, server: int, changes: model.SettingChanges
    ) -> None:
        if changes.hide:
            await self._members.hide(tx, server, changes.hide)
        if changes.restore and not await self._members.restore(tx, server, changes.restore):
            raise model.NotHidden


INSPECTED_TRIES = 10


@dataclass
class Inspections:
    """Looks up when a member's tries began and how long they took."""

    _db: Database

    async def latest_tries(self, server: int, player: int) -> list[model.InspectedTry]:
        """A member's latest tries that count here unless they are hidden, the newest first."""
        listing = (await servers.listings(self._db, player)).get(server)
        if listing is None:
            return []
        late = (await settled_store.late_tries(self._db, player)).get(server, {})
        tries = counted(await daily_store.results_of(self._db, player), listing, late)
        if listing.has_left:  # only the days' tables that are settled still list them
            tables = (await standings_store.scores_of(self._db, server, [player]))[player]
            tries = [
                t for t in tries if ScoringWindow.around(t.day, Unit.DAY).table(server) in tables
            ]
        tries = tries[-INSPECTED_TRIES:]
        results = await daily_store.with_best_scores(self._db, tries)
        inspected = []
        for tried, result in zip(tries, results, strict=True):
            began_at = tried.began_at or await daily_store.dealt_at(self._db, player, tried.day)
            seconds = max(seconds_of(tried.finished) - began_at, 0) if tried.finished else None
            inspected.append(model.InspectedTry(result=result, began_at=began_at, seconds=seconds))
        return inspected[::-1]
