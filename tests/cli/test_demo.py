import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.browser import ARGUMENTS, CHROMIUM
from tests.support.lines import best_line, start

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


async def test_the_demo_can_be_won_in_a_browser(host):
    async with demo_page(host) as page:
        await command(page, "escalator")
        message = page.locator("#channel-message-list [data-message-id]").last
        await expect(message).to_contain_text("Deal #", timeout=30_000)
        await page.wait_for_function("() => window.simcordPreview.ready")
        drawn = "images => images.filter(image => image.naturalWidth).length"
        assert await message.locator("img.custom-emoji").evaluate_all(drawn) >= 29
        number = int(re.search(r"Deal #(\d+)", await message.inner_text())[1])
        line = best_line(number)
        for move, position in zip(line, start(number).along(line), strict=False):
            score_line = f"Score {position.score} · Run {position.run}"
            stock = f"Stock {23 - position.drawn or 'empty'}"
            await expect(message).to_contain_text(
                re.compile(f"{stock}.*{score_line}", re.S), timeout=30_000
            )
            await page.wait_for_function("() => window.simcordPreview.ready")
            await message.locator("button.component-button").nth(int(move)).click()
        await expect(message).to_contain_text("perfect game", timeout=30_000)


async def command(page, name):
    await page.wait_for_function("() => window.simcordPreview.ready")
    box = page.locator("#channel-composer textarea")
    await box.fill(f"/{name}")
    await page.locator("[role=option]:visible").first.click()
    await page.locator("#channel-composer [type=submit]").click()


async def test_the_demo_has_a_past_and_rivals_who_join_a_race(host):
    async with demo_page(host) as page:
        channel = page.locator("#channel-message-list")
        for text in ("Type /escalator", "Set up", "Yesterday", "Planner", "days in a row"):
            await expect(channel).to_contain_text(text, timeout=30_000)
        await expect(channel).not_to_contain_text("TestBot")
        await command(page, "escalator-race")
        await expect(channel).to_contain_text("of 5 finished", timeout=60_000)
        await channel.get_by_role("button", name="Join").click()
        await expect(channel).to_contain_text("of 6 finished", timeout=30_000)


async def test_the_demo_speaks_another_language(host):
    status, output = await host.finish("demo", "--language", "klingon", token="")
    assert status == 78 and "pt-BR" in output
    async with demo_page(host, "--language", "de") as page:
        for text in ("Einrichten", "Gestern", "Tage in Folge"):
            await expect(page.locator("#channel-message-list")).to_contain_text(
                text, timeout=30_000
            )


async def test_it_opens_with_the_buttons_of_the_welcome_and_the_post_in_view(host):
    async with demo_page(host) as page:
        await page.wait_for_function("() => window.simcordPreview?.ready")
        for label in ("Set up", "Standings"):
            await expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
        await expect(page.get_by_text("to practise")).to_be_in_viewport()
