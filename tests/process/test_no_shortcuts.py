"""The installed command, with its real dispatcher, pacing, worker and search for deals."""

import time

import pytest

from bot.features.server.admin.views import POST_HERE, SKIP_ZONE
from tests.support.process import hosting, until
from tests.support.stand_in import ADMIN


@pytest.mark.long
async def test_a_day_on_a_new_installation(discord, tmp_path):
    async with hosting(discord, tmp_path, tmp_path / "new.db") as host:
        bot = await host.run()
        board = await discord.slash(1, "escalator-daily")
        while board.live:
            board = await discord.press(1, board, board.moves[0])
        for action in (POST_HERE, SKIP_ZONE):
            await discord.press(ADMIN, board, custom_id=action())
        await until(lambda: discord.posts)
        discord.ahead = 86400 - time.time() % 86400 + 10 * 3600  # ten o'clock tomorrow
        await discord.slash(2, "escalator-help")
        await until(lambda: len(discord.posts) == 2)
        assert "p1" in discord.posts[1]["embeds"][0]["description"].partition("Today")[0]
        assert await bot.stop() == 0 and "Traceback" not in bot.log
