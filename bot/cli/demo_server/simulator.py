"""Running the bot in simcord and its browser preview. Every private call to simcord is here."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import simcord
from simcord import interactions
from simcord.preview import Preview, _media

from bot.game.delivery.emoji import uploaded
from bot.game.views.emoji import artwork
from bot.platform.clock import Clock
from bot.platform.discord.client import EscalatorBot


def configure_simulator(env: simcord.Env, clock: Clock) -> None:
    """Rename simcord's TestBot, and replace its clock, which stands still. Call it first."""
    env.backend.bot_user.name = "Escalator"
    env.backend.clock.now = clock  # type: ignore[method-assign]


@contextmanager
def with_locales(player: str, server: str) -> Iterator[None]:
    """Give every interaction these two languages. simcord has only en-US."""
    plain = interactions.base_payload

    def localised(*args: Any, **details: Any) -> Any:
        record, payload = plain(*args, **details)
        payload["locale"] = player
        return record, payload | ({"guild_locale": server} if details["guild_id"] else {})

    interactions.base_payload = localised
    try:
        yield
    finally:
        interactions.base_payload = plain


@asynccontextmanager
async def simulated(bot: EscalatorBot, clock: Clock) -> AsyncIterator[simcord.Env]:
    """Start the bot without its periodic tasks, whose sleeps would hold up every click."""
    env = simcord.Env(bot)
    configure_simulator(env, clock)
    bot.dispatcher.start = lambda: None  # type: ignore[method-assign]
    await env.start()
    del bot.dispatcher.start
    try:
        yield env
    finally:
        await env.shutdown()


@asynccontextmanager
async def preview(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewer: simcord.MemberActor,
    port: int | None = None,
    locale: str = "en-US",
) -> AsyncIterator[Preview]:
    """Serve the channel on loopback with our card art."""
    art = artwork()
    assets = {
        f"https://cdn.simcord.invalid/emojis/{emoji_id}.png": (f"{name}.png", art[name])
        for name, emoji_id in (await uploaded(env.bot)).items()
    }
    in_subprocess = _media.MediaWorker._decode

    async def decode(
        self: _media.MediaWorker, key: str, blob: bytes, media_time: float | None
    ) -> _media.MediaInfo:
        # simcord starts a process for each image, which takes many seconds for one board. Every
        # PNG here was drawn by the bot, so it is safe to decode in this process.
        if blob.startswith(b"\x89PNG"):
            return _media._process_media(blob, media_time)
        return await in_subprocess(self, key, blob, media_time)

    _media.MediaWorker._decode = decode  # type: ignore[method-assign]
    try:
        async with env.preview(
            channel, viewers=[viewer], layout="channel", assets=assets, port=port, locale=locale
        ) as page:
            yield page
    finally:
        _media.MediaWorker._decode = in_subprocess  # type: ignore[method-assign]


class LivePage:
    """Keeps the preview live. simcord redraws only after a click, and refuses older drawings."""

    def __init__(self, page: Preview) -> None:
        self._page = page
        self._drawn = self._posts()
        act = page._action

        async def on_latest(context: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            latest = {"published_revision": page._get_page(context).revision}
            return await act(context, {**body, **latest})

        page._action = on_latest  # type: ignore[method-assign, assignment]

    def _posts(self) -> list[object]:
        return [
            post.edited_at or post.id
            for post in self._page.channel.history()
            if not post.flags.ephemeral
        ]

    def redraw(self) -> None:
        """Redraw the page if a post has come or changed."""
        if self._page._active_action is None and (posts := self._posts()) != self._drawn:
            self._drawn = posts
            self._page._advance_presentation_time()
            self._page._publish_message_pages(reason="refresh")
