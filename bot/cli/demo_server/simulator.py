"""Running the bot in simcord and its browser preview. Every private call to simcord is here."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from unittest.mock import patch

import simcord
from aiohttp import web
from simcord import interactions
from simcord.preview import Preview, _markdown, _media, _server

from bot.errors import EscalatorError
from bot.game.delivery.emoji import uploaded
from bot.game.views.emoji import artwork
from bot.platform.clock import Clock
from bot.platform.discord.client import EscalatorBot

# Changes to the page's files: in each, some text and what replaces it.
_PAGE_CHANGES = {
    # Hide the simulator's own controls, which are for testing bots.
    "/preview.css": {
        ".preview-shell {\n": "#toolbar, #messages-sidebar { display: none !important; }\n"
        ".preview-shell { --toolbar-height: 0px !important;\n"
    },
    # Each redraw would jump back to the message that was last pressed, away from a menu that has
    # just been opened. Follow the end of the channel instead, as Discord does.
    "/timeline.js": {
        '{ policy: "target", targetId: String(snapshot.targetId) }': (
            "String(snapshot.targetId) === String(ids.at(-1)) "
            '? { policy: "bottom" } : captureScrollIntent()'
        ),
        "ui.timeline.clientHeight <= 1 ?": (
            "ui.timeline.clientHeight < (elements.at(-1)?.offsetHeight ?? 2) ?"
        ),
    },
}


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
    record_error = env._record_error

    def unless_refused(error: BaseException) -> None:
        """The page would take a refusal for a crash, and keep the command in its composer."""
        if not isinstance(getattr(error, "original", error), EscalatorError):
            record_error(error)

    env._record_error = unless_refused  # type: ignore[method-assign]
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

    static = _server.PreviewServer._static

    async def with_our_changes(self: _server.PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await static(self, request)
        for old, new in _PAGE_CHANGES.get(request.path, {}).items():
            response.text = str(response.text).replace(old, new, 1)
        return response

    with (
        patch.object(_media.MediaWorker, "_decode", decode),
        patch.object(_server.PreviewServer, "_static", with_our_changes),
        # Discord shows a channel or a role in an embed by its name.
        patch.dict(_markdown._FIELD_POLICIES["embed_description"], mentions=True),
    ):
        async with env.preview(
            channel, viewers=[viewer], layout="channel", assets=assets, port=port, locale=locale
        ) as page:
            yield page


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
        """Redraw the page if a post has come or changed, or a late reply has left it stale."""
        is_stale = any(page.status == "stale" for page in self._page._pages.values())
        posts = self._posts()
        if self._page._active_action is None and (is_stale or posts != self._drawn):
            self._drawn = posts
            self._page._advance_presentation_time()
            self._page._publish_message_pages(reason="refresh")
