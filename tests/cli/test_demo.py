import asyncio
import re
from contextlib import asynccontextmanager
from datetime import datetime
from unittest.mock import patch

import pytest
from playwright.async_api import async_playwright, expect

from bot.cli.assembly import build
from bot.cli.demo_server import history
from bot.cli.demo_server.simulator import LivePage, preview, simulated
from bot.engine.solver import solve
from bot.game.progress import Progress
from tests.support.browser import ARGUMENTS, CHROMIUM
from tests.support.lines import start
from tests.support.process import until
from tests.support.world import CONFIG

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="playing the demo needs chromium on PATH")


@asynccontextmanager
async def on_a_phone(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)
        page = await browser.new_page(viewport={"width": 360, "height": 640})
        await page.goto(url)
        yield page


@asynccontextmanager
async def demo_page(host, *options):
    demo = await host.spawn("demo", "--no-browser", *options, token="")
    await demo.logged("Ctrl-C")
    async with on_a_phone(re.search(r"http://\S+", demo.log)[0]) as page:
        yield page
    assert await demo.stop() == 0 and not host.discord.requests


def status_of(position):
    stock = f"Stock {23 - position.drawn}"
    return re.compile(f"{stock}.*Score {position.score} · Left", re.S)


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


@pytest.mark.long
async def test_on_a_phone_compares_menu_opens_under_a_lost_daily(host):
    async with demo_page(host) as page:
        await expect(page.locator("#toolbar")).to_be_hidden()
        await command(page, "escalator-daily")
        message = page.locator("#channel-message-list [data-message-id]").last
        for label, then in (("Give up", "Keep"), ("Give up", "Compare"), ("Compare", "Answer")):
            await press(page, message, label)
            await expect(message.get_by_role("button", name=then)).to_be_visible(timeout=30_000)
        await press(page, message, "Answer")
        await expect(message).to_contain_text("Their game", timeout=30_000)
        for which in (-1, -2):
            option = message.locator(".select-option").nth(which)
            for _ in range(3):  # a tap is lost while the page is being redrawn
                if not await option.is_visible():
                    await tap(page, message.locator(".select-trigger").first)
                    await page.wait_for_timeout(500)
            await expect(option).to_be_visible()
            name = (await option.inner_text()).partition("· ")[2].strip()
            await option.scroll_into_view_if_needed()
            await tap(page, option)
            await expect(message).to_contain_text(f"{name} is your rival", timeout=30_000)
        await command(page, "escalator-admin")
        await expect(message).to_contain_text("Daily post: #escalator", timeout=30_000)


async def tap(page, element):
    """Where it is now. Playwright's own click would scroll to it, and try again."""
    await page.wait_for_function("() => window.simcordPreview.ready")
    await expect(element).to_be_in_viewport(ratio=0.9)
    await (await element.element_handle()).wait_for_element_state("stable")
    box = await element.bounding_box()
    await page.mouse.click(box["x"] + 20, box["y"] + box["height"] / 2, delay=100)


async def test_a_refusal_is_not_taken_for_a_crash(db, worker, clock):
    async with simulated(build(CONFIG, db, worker, clock).bot, clock) as env:
        server = env.create_guild("Home")
        visitor = server.add_member(env.create_user("Visitor"))
        answer = await visitor.slash(server.create_text_channel("games"), "escalator", deal="0")
        assert "Deal numbers" in answer.response.content and not env.errors


@pytest.mark.long
async def test_the_page_takes_presses_after_a_late_reply(db, worker, clock):
    async with simulated(build(CONFIG, db, worker, clock).bot, clock) as env:
        server = env.create_guild("Home")
        visitor = server.add_member(env.create_user("Visitor"))
        channel = server.create_text_channel("games")
        await visitor.slash(channel, "escalator-help")
        settle, was_late = env._settle_internal, asyncio.Event()

        async def too_late(**options):
            await settle(**options)
            was_late.set()
            raise TimeoutError

        async with preview(env, channel, visitor) as served, on_a_phone(served.url) as page:
            live = LivePage(served)
            shown = page.locator("#channel-message-list")
            with patch.object(env, "_settle_internal", too_late):
                await press(page, shown, "Stats")
                await until(was_late.is_set)
            for _ in range(15):  # as the demo does; a tap is lost while the page is being redrawn
                live.redraw()
                await press(page, shown, "Settings")
                await page.wait_for_timeout(2000)
                if "Auto-draw" in await shown.inner_text():
                    break
            await expect(shown).to_contain_text("Auto-draw")


@pytest.mark.parametrize(("real", "shown"), [("00:10", "00:30"), ("00:40", "00:40")])
def test_it_never_opens_before_yesterday_is_settled(real, shown):
    with patch.object(history, "datetime", wraps=datetime) as machine:
        machine.now.return_value = datetime.fromisoformat(f"2029-01-01T{real}Z")
        assert f"{history.SettableClock()():%H:%M}" == shown
