"""Work on a timer. Each chore looks at what is due, so a missed or repeated run does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.client.boundary import DISCORD_FAULTS, describe
from bot.client.emoji_upload import upload_missing
from bot.client.recap_posts import post_due
from bot.client.registration import register
from bot.errors import EscalatorError
from bot.service.services import Services
from bot.ui.emoji import EmojiSet

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str
    seconds: int
    work: Callable[[], Awaitable[None]]


def is_connected(client: discord.AutoShardedClient) -> bool:
    return bool(client.shards) and not any(shard.is_closed() for shard in client.shards.values())


class Chores:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        services: Services,
        emoji: EmojiSet,
        keep: Callable[["asyncio.Task[Any]"], None],
    ) -> None:
        self._client, self._services = client, services
        upkeep = services.upkeep
        self._chores = [
            Chore("note that the bot is up", 20, self._mark_up),
            Chore("deal the coming dailies", 60, services.daily_deals.deal_ahead),
            Chore("close finished dates", 20, services.daily.close_tries),
            Chore("post recaps", 20, lambda: post_due(client, services.recaps, keep)),
            Chore("upload the card emoji", 120, lambda: upload_missing(client, emoji, upkeep)),
            Chore("clear unplayed games", 600, self._tidy),
            Chore("make the daily backup", 600, upkeep.back_up_daily),
        ]
        self._loops: list[asyncio.Task[None]] = []
        self._failing: dict[str, str] = {}

    async def _mark_up(self) -> None:
        if is_connected(self._client):
            await self._services.upkeep.mark_up()

    async def _tidy(self) -> None:
        self._services.cooldown.forget_idle()
        await self._services.upkeep.clear_unplayed()

    async def _attempt(self, chore: Chore) -> bool:
        try:
            await chore.work()
        except (EscalatorError, *DISCORD_FAULTS) as error:
            if self._failing.get(chore.name) != (why := describe(error)):
                self._failing[chore.name] = why
                log.warning("Could not %s, and will keep trying: %s", chore.name, why)
        except Exception:
            log.exception("Could not %s", chore.name)
        else:
            self._failing.pop(chore.name, None)
            return True
        return False

    async def _repeat(self, chore: Chore) -> None:
        while True:
            await self._attempt(chore)
            await asyncio.sleep(chore.seconds)

    async def _until_done(self, chore: Chore) -> None:
        await asyncio.sleep(chore.seconds)
        while not await self._attempt(chore):
            await asyncio.sleep(chore.seconds)

    async def start(self, tree: app_commands.CommandTree[Any]) -> None:
        upkeep = self._services.upkeep
        # Before the first interaction, so that a streak shown then knows of the outage just ended.
        await self._attempt(self._chores[0]._replace(work=upkeep.mark_up))
        self._loops = [asyncio.create_task(self._repeat(chore)) for chore in self._chores]
        commands = Chore("register the commands", 60, lambda: register(tree, upkeep))
        if not await self._attempt(commands):
            self._loops.append(asyncio.create_task(self._until_done(commands)))

    async def run_all(self) -> None:
        for chore in self._chores:
            await self._attempt(chore)

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()
