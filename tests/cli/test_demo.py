import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.engine.solver import solve
from bot.game.progress import Progress
from tests.support.browser import ARGUMENTS, CHROMIUM
from tests.support.lines import start

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="playing the demo needs chromium on PATH")


@asynccontextmanager
async def demo_page(host, *options):
    demo = await host.spawn("demo", "--no-browser", *options, token="")
    await demo.logged("Ctrl-C")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)
        page = await browser.new_page(viewport={"width": 390, "height": 720})
        await page.goto(re.search(r"http://\S+", demo.log)[0])
        yield page
    assert await demo.stop() == 0 and not host.discord.requests


def status_of(position):
    stock = f"Stock {23 - position.drawn}"
    return re.compile(f"{stock}.*Score {position.score} · Run {position.run}", re.S)


@pytest.mark.long
async def test_the_demo_can_be_played_in_a_browser(host):
    async with demo_page(host) as page:
        for label in ("Set up", "Standings"):
            await expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
        await command(page, "escalator")
        message = page.locator("#channel-message-list [data-message-id]").last
        await expect(message).to_contain_text("Deal #", timeout=30_000)
        await page.wait_for_function("() => window.simcordPreview.ready")
        drawn = "images => images.filter(image => image.naturalWidth).length"
        assert await message.locator("img.custom-emoji").evaluate_all(drawn) >= 29
        number = int(re.search(r"Deal #(\d+)", await message.inner_text())[1])
        solution = solve(start(number).deal, False)
        progress = Progress(position=start(number)).with_forced_draws()
        for _ in range(3):
            await expect(message).to_contain_text(status_of(progress.position), timeout=30_000)
            await page.wait_for_function("() => window.simcordPreview.ready")
            move = solution.best_move(progress.position)
            await message.locator("button.component-button").nth(move).click()
            progress = progress.after(move).with_forced_draws()
        await expect(message).to_contain_text(status_of(progress.position), timeout=30_000)
        await press(page, message, "Give up")
        await expect(message.get_by_role("button", name="Keep")).to_be_visible(timeout=30_000)
        await press(page, message, "Give up")
        await expect(message.get_by_role("button", name="Review")).to_be_visible(timeout=30_000)


async def press(page, message, label):
    await page.wait_for_function("() => window.simcordPreview.ready")
    await message.get_by_role("button", name=label).click()


async def command(page, name):
    await page.wait_for_function("() => window.simcordPreview.ready")
    box = page.locator("#channel-composer textarea")
    await box.fill(f"/{name}")
    await page.locator("[role=option]:visible").first.click()
    await page.locator("#channel-composer [type=submit]").click()


@pytest.mark.long
async def test_it_opens_on_a_server_with_a_past_and_rivals_in_the_language_asked_for(host):
    async with demo_page(host, "--language", "de") as page:
        channel = page.locator("#channel-message-list")
        for text in ("/escalator", "Gestern", "Planner", "Streak"):
            await expect(channel).to_contain_text(text, timeout=30_000)
        await expect(channel).not_to_contain_text("TestBot")
        for label in ("Einrichten", "Rangliste"):
            await expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
        await command(page, "escalator-race")
        await expect(channel).to_contain_text("von 5", timeout=60_000)


async def test_an_unknown_language_is_refused_with_the_choices(host):
    status, output = await host.finish("demo", "--language", "klingon", token="")
    assert status == 78 and "pt-BR" in output
