"""Play in the simulator and photograph it: python -m tests.screenshots [FOLDER [WIDTH [light]]].

With no arguments it redraws the pictures in docs/images. With a folder it takes every screen, or
those that the variable SCREENS lists, in the language that SCREEN_LANGUAGE names. It fails if a
screen outside the spoken style has a row that wraps, or at 360 px is over 640 px tall.
"""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.async_api import async_playwright
from simcord.preview import _snapshot

from bot.cli.demo_server.simulator import preview
from bot.platform.database.connect import open_database
from bot.platform.discord.mentions import command_ids
from bot.platform.worker import WorkerProcess
from tests.support.browser import ARGUMENTS, CHROMIUM
from tests.support.clock import Clock
from tests.support.languages import playing_in
from tests.support.tour import tour
from tests.support.world import running_world

PHONE = 360
TALLEST = 640
LANGUAGE = os.getenv("SCREEN_LANGUAGE", "en-GB")
IN_DOCS = [
    *("board", "review-win", "standings", "division", "stats-practice"),
    *("daily-post", "puzzle-missed", "race-over", "daily-end", "second-chance", "compare"),
]
# The simulator has only a dark theme. These are the colours of Discord's light one.
LIGHT = """() => Object.entries({
    "discord-bg": "#ffffff", "discord-text": "#313338", "discord-subtle": "#5c5e66",
    "component-surface": "#f2f3f5", "code-surface": "#e3e5e8", "code-text": "#313338",
    "embed-field-name": "#060607",
}).forEach(([name, colour]) => document.documentElement.style.setProperty(`--${name}`, colour))"""
DARK_TEXT = "cards => cards.forEach(card => card.style.color = '#313338')"
OVERFLOWING = """message => [
    ...[...message.querySelectorAll(".component-row")].filter(row => row.offsetHeight > 60),
    ...[...message.querySelectorAll(".code-block")].filter(c => c.scrollWidth > c.clientWidth),
].map(element => element.innerText.replaceAll("\\n", " | "))"""


async def misfits(message, name, width):
    faults = [f"{name} is too wide: {text}" for text in await message.evaluate(OVERFLOWING)]
    height = (await message.bounding_box())["height"]
    if width == PHONE and height > TALLEST:
        faults.append(f"{name} is {height:.0f} px tall")
    return faults


@asynccontextmanager
async def drawing_only(message_id):
    """The simulator would draw the channel's 50 latest messages, which takes seconds."""
    window = _snapshot._history_window

    def one_message(page, visible):
        return window(page, [message for message in visible if message.id == message_id])

    with patch.object(_snapshot, "_history_window", one_message):
        yield


@asynccontextmanager
async def camera(width, light=False, faults=None):
    """Gives a world, and a function from a screen and who sees it to a PNG.

    Whatever does not fit is added to `faults`.
    """
    with TemporaryDirectory() as scratch, closing(WorkerProcess()) as worker, playing_in(LANGUAGE):
        async with (
            async_playwright() as playwright,
            open_database(f"{scratch}/shots.db") as db,
            running_world(db, worker, Clock()) as world,
        ):
            command_ids.clear()  # simcord cannot draw a command's mention in an embed
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)
            size = {"width": width, "height": 1000}
            page = await browser.new_page(viewport=size, device_scale_factor=2)

            async def shoot(screen, person, name="a screen"):
                shown = preview(world.env, person.channel, person.actor, None, LANGUAGE)
                async with drawing_only(screen.message.id), shown as served:
                    await page.goto(served.url)
                    await page.wait_for_function("() => window.simcordPreview?.ready")
                    if light:
                        await page.evaluate(LIGHT)
                        await page.locator(".embed-card").evaluate_all(DARK_TEXT)
                    message = page.locator(
                        f'#channel-message-list [data-message-id="{screen.message.id}"]'
                    )
                    picture = await message.screenshot()
                    if faults is not None and "spoken" not in name:
                        faults.extend(await misfits(message, name, width))
                    await page.goto("about:blank")
                return picture

            yield world, shoot


async def main(folder, width, light, wanted):
    """Returns what does not fit."""
    faults = []
    async with camera(width, light, faults) as (world, shoot):

        async def visit(name, screen, person):
            if not wanted or name in wanted:
                (folder / f"{name}.png").write_bytes(await shoot(screen, person, name))

        await tour(world, visit)
    return faults


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    folder.mkdir(exist_ok=True)
    width = int(sys.argv[2]) if sys.argv[2:] else 360
    wanted = os.getenv("SCREENS", "").split() if sys.argv[1:] else IN_DOCS
    faults = asyncio.run(main(folder, width, "light" in sys.argv[3:], wanted))
    sys.exit("\n".join(f"{LANGUAGE}: {fault}" for fault in faults) or None)
