"""Play in the simulator and photograph it: python -m tests.screenshots [FOLDER [WIDTH]].

With no arguments it redraws the pictures in docs/images. With a folder it takes every screen.
"""

import asyncio
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from bot.cli.simulator import preview
from bot.platform.database.connect import open_database
from bot.platform.helper import Helper
from tests.support.browser import ARGUMENTS, CHROMIUM
from tests.support.clock import TODAY, Clock
from tests.support.lines import NORMAL, best_line, finished
from tests.support.world import Person, running_world

IN_DOCS = {"board", "review", "standings", "recap"}


async def tour(world, shoot):
    """Each scene is played in a channel of its own, so that the picture holds nothing else."""
    you = world.person("player", admin=True)

    def scene(name):
        return Person(you.actor, world.server.create_text_channel(name))

    line = best_line(NORMAL)
    me = scene("board")
    board = await me.play(await me.slash(deal=str(NORMAL)), line[:4])
    await shoot("board", me)
    board = await me.press(await me.play(board, line[4:14]), "Hint")
    await shoot("hint", me)
    board = await me.press(await me.play(board, "7" * 9), "Hint")
    await shoot("hint-lost", me)
    board = await me.press(board, "Give up")
    await shoot("give-up", me)
    board = await me.press(board, "Keep playing")
    board = await me.play(board, finished(NORMAL, line[:14] + "7" * 9)[23:])
    await shoot("lost", me)
    await me.press(board, "Review")
    await shoot("review", me)
    post = await me.press(board, "Challenge")
    rival = Person(world.person("rival").actor, me.channel)
    await rival.play(await rival.press(post, "Play"), line)
    await shoot("challenge", me)
    await (me := scene("down")).play(
        await me.slash(deal=str(NORMAL), mode="pyramid-golf"), line[:9]
    )
    await shoot("face-down", me)
    await (me := scene("help")).slash("escalator-help")
    await shoot("help", me)

    me = scene("daily")
    await me.slash("escalator-admin", recap_channel=me.channel, timezone="Europe/London")
    await shoot("admin", me)
    others = [world.person(name) for name in ("ace_high", "stairs 🛗", "**lucky**", "drawmore")]
    for day in range(TODAY, TODAY + 3):
        await world.chores()
        deal = (await world.daily(day)).deal
        line = best_line(deal)
        for person, good in zip(
            [*others, me],
            (60 - 25 * (day % 2), 38, 24, 24, 60 - 9 * (day % 3)),
            strict=True,
        ):
            board = await person.play(
                await person.slash("escalator-daily"), finished(deal, line[:good], max)
            )
        world.clock.advance(days=day < TODAY + 2)
    await shoot("daily-end", me)
    await me.press(board, "Review")
    await shoot("sealed-review", me)
    await me.press(board, "Share")
    await shoot("share", me)
    await me.choose(await me.slash("escalator-leaderboard"), "This week")
    await shoot("standings", me)
    await me.slash("escalator-stats")
    await shoot("stats", me)
    world.clock.advance(days=1)
    await world.chores()
    await shoot("recap", me)
    await me.slash("escalator-daily", date="yesterday")
    await shoot("archive", me)
    for style in ("Text", "Spoken"):
        await (me := scene(style)).press(await me.slash("escalator-settings"), style)
        await shoot("settings", me)
        await me.play(await me.slash(deal=str(NORMAL)), best_line(NORMAL)[:9])
        await shoot(style.lower(), me)


async def main(folder, width, wanted):
    with TemporaryDirectory() as scratch, closing(Helper()) as helper:
        async with (
            async_playwright() as playwright,
            open_database(f"{scratch}/shots.db") as db,
            running_world(db, helper, Clock()) as world,
        ):
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)
            size = {"width": width, "height": 1400}

            async def shoot(name, person):
                if wanted and name not in wanted:
                    return
                async with preview(world.env, person.channel, person.actor) as url:
                    page = await browser.new_page(viewport=size, device_scale_factor=2)
                    await page.goto(url)
                    await page.wait_for_function("() => window.simcordPreview?.ready")
                    last = page.locator("#channel-message-list [data-message-id]").last
                    await last.screenshot(path=folder / f"{name}.png")
                    await page.close()

            await tour(world, shoot)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    folder.mkdir(exist_ok=True)
    width = int(sys.argv[2]) if sys.argv[2:] else 360
    asyncio.run(main(folder, width, None if sys.argv[1:] else IN_DOCS))
