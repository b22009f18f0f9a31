"""Start a built image against the stand-in: `python -m tests.image TAG`, on Linux."""

import asyncio
import subprocess
import sys

from tests.support.process import until
from tests.support.stand_in import TOKEN, stand_in

NAME = "escalator-check"


async def check(image):
    async with stand_in() as discord:
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "ESCALATOR_API_URL": discord.api_url,
            "ESCALATOR_GATEWAY_URL": discord.gateway_url,
        }
        run = ["docker", "run", "--rm", "--network=host", f"--name={NAME}"]
        run += [f"--env={name}={value}" for name, value in settings.items()]
        unmounted = await asyncio.create_subprocess_exec(*run, image)
        assert await asyncio.wait_for(unmounted.wait(), 60) == 78
        bot = await asyncio.create_subprocess_exec(*run, "--volume=/data", image)
        try:
            await until(lambda: discord.sockets)
            board = await discord.slash(1, deal="1867")
            assert (await discord.press(1, board, board.moves[0])).live
        finally:
            await asyncio.to_thread(subprocess.run, ["docker", "stop", NAME], check=True)
        assert await bot.wait() == 0


if __name__ == "__main__":
    asyncio.run(check(sys.argv[1]))
