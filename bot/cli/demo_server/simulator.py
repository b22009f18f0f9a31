"""Running the bot in simcord and its browser preview. All reach into simcord is kept in here."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import simcord
from simcord import interactions
from simcord.preview import Preview, _media

from bot.game.views.emoji import artwork, uploaded
from bot.platform.clock import Clock
from bot.platform.discord.client import EscalatorBot


def dress(env: simcord.Env, clock: Clock) -> None:
    """Before it starts. simcord has a bot called TestBot, and a clock that stands still."""
    env.backend.bot_user.name = "Escalator"
    env.backend.clock.now = clock  # type: ignore[method-assign]


@contextmanager
def with_locales(locales: Callable[[int], tuple[str, str]]) -> Iterator[None]:
    """For a user, `locales` gives their language and their server's. simcord has only en-US."""
    plain = interactions.base_payload

    def localised(*args: Any, **details: Any) -> Any:
        record, payload = plain(*args, **details)
        payload["locale"], of_server = locales(details["user_id"])
        return record, payload | ({"guild_locale": of_server} if details["guild_id"] else {})

    interactions.base_payload = localised
    try:
        yield
    finally:
        interactions.base_payload = plain


@asynccontextmanager
async def simulated(bot: EscalatorBot, clock: Clock) -> AsyncIterator[simcord.Env]:
    """With no chores running: simcord would hold up the start, and each click, for their sleeps."""
    dress(env := simcord.Env(bot), clock)
    bot.chores.start = lambda: None  # type: ignore[method-assign]
    await env.start()
    del bot.chores.start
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
        # simcord starts a process for each image, which takes many seconds for one board.
        if blob in art.values():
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
    """simcord redraws only after a click, and refuses a click made on an older drawing."""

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
        """If a post has come or changed."""
        if self._page._active_action is None and (posts := self._posts()) != self._drawn:
            self._drawn = posts
            self._page._advance_presentation_time()
            self._page._publish_message_pages(reason="refresh")
