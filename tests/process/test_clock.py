"""The machine's clock is wrong, and Discord's is right."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.game import days
from tests.support.process import stored


def day_in(difference):
    return days.today(datetime.now(UTC) + timedelta(days=difference), "UTC")


@pytest.mark.parametrize("difference", [3, -7])
async def test_the_daily_and_the_backup_have_discords_date(host, discord, difference):
    discord.ahead = difference * 86400
    bot = await host.run()
    await discord.slash(1, "escalator-daily")
    assert await stored(host.database, "SELECT day FROM games") == [(day_in(difference),)]
    await bot.logged(f"escalator-daily-{days.date_of(day_in(difference))}")


async def test_it_keeps_following_discord_while_it_runs(host, discord):
    await (await host.run()).logged("emoji are complete")
    discord.ahead = 2 * 86400
    await discord.slash(1, "escalator-daily")
    assert await stored(host.database, "SELECT day FROM games") == [(day_in(2),)]
