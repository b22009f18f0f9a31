"""Memory with everything loaded: each language, its dates, the zones, the puzzles, full caches."""

from tempfile import TemporaryDirectory

from benchmarks.load import Seat, flat_out, megabytes, seated
from benchmarks.processes import running
from tests.support.languages import SHIPPED
from tests.support.stand_in import ADMIN

COMMANDS = ("", "-daily", "-puzzle", "-race", "-stats", "-leaderboard", "-settings", "-help")


async def measure() -> None:
    with TemporaryDirectory() as folder:
        async with running(f"{folder}/new.db") as bot:
            discord = bot.host.discord
            print(f"At start: {megabytes(bot.pids):.0f} MB")
            await discord.slash(ADMIN, "escalator-admin", timezone="Delhi")
            for user, locale in enumerate(["en-US", *SHIPPED], 1):
                for command in COMMANDS:
                    await discord.slash(user, f"escalator{command}", {"locale": locale})
                await discord.slash(user, "escalator-daily", {"locale": locale}, date="no date")
            for user in range(100, 160):
                await discord.press(
                    user, await discord.slash(user, "escalator-settings"), "Picture"
                )
                await discord.slash(user)
            for _ in range(200):
                await (await Seat(discord).sit()).press([], "Hint")
            for _ in range(40):
                await flat_out(await seated(discord, 50), bot.pids, 500)
            print(f"With everything loaded: {megabytes(bot.pids):.0f} MB")
