"""Starting, stopping and looking after the real process."""

import asyncio
import os
import signal

import aiohttp
import psutil
import pytest

from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.postgres import free_port
from tests.support.process import until
from tests.support.stand_in import ADMIN, SERVER, answer

COMMANDS = ["escalator"] + [
    f"escalator-{name}"
    for name in ("admin", "daily", "help", "leaderboard", "puzzle", "race", "settings", "stats")
]


async def test_it_sets_itself_up_once_plays_and_exits_cleanly(host, discord):
    bot = await host.run()
    await bot.logged("emoji are complete")
    assert "oauth2/authorize?client_id=1000000000000000001" in bot.log and "19456" in bot.log
    assert sorted(command["name"] for command in discord.commands) == COMMANDS
    for command in discord.commands:
        everywhere = command["name"] != "escalator-admin"
        assert command["integration_types"] == ([0, 1] if everywhere else [0])
        assert command["contexts"] == ([0, 1, 2] if everywhere else [0])
    assert discord.logins[0][1]["intents"] == 1
    board = await discord.play(1, await discord.slash(1, deal=str(NORMAL)), best_line(NORMAL)[:9])
    assert await bot.stop() == 0 and "WARNING" not in bot.log
    await host.run()
    assert (await discord.play(1, board, best_line(NORMAL)[9:])).score == NORMAL_BEST
    assert (discord.count("PUT .*commands"), discord.count("POST .*emojis")) == (1, 211)


async def test_commands_that_were_removed_are_registered_again(host, discord):
    await (await host.run()).stop()
    discord.commands.pop()
    await host.run()
    assert len(discord.commands) == len(COMMANDS)


@pytest.mark.parametrize(("token", "words"), [("", "No Discord token"), ("n0t.1t", "refused the")])
async def test_a_missing_or_wrong_token_says_what_to_do(host, discord, token, words):
    status, output = await host.finish("run", token=token)
    assert status == 78 and words in output and "Reset Token" in output
    assert len(output.splitlines()) <= 6 and "n0t.1t" not in output and not discord.logins


async def test_it_waits_when_the_days_logins_are_nearly_gone(host, discord):
    discord.logins_left = 99
    bot = await host.spawn("run")
    await bot.logged("Only 99 logins are left today; waiting 360 s")
    assert await bot.stop() == 0 and not discord.logins


@pytest.mark.parametrize(
    "where", [{"installed": False, "server": 1234}, {"server": None}], ids=["user app", "dm"]
)
async def test_it_plays_without_being_in_the_server(host, discord, where):
    await host.run()
    board = await discord.slash(1, "escalator-daily", where)
    end = await discord.press(
        1, await discord.press(1, board, "Give up", **where), "Give up", **where
    )
    if where["server"]:
        assert not (await discord.press(1, end, "Share", **where)).private
    assert "1 player" in (await discord.slash(1, "escalator-leaderboard", where)).text


async def test_doubled_and_altered_presses_change_nothing(host, discord):
    await host.run()
    board = await discord.slash(1)
    taps = [await discord.tap(1, board, "Draw") for _ in range(3)]
    assert [(await answer(tap)).stock for tap in taps] == [22] * 3
    real = board.id_of("Draw")
    for altered in ("e:what", real[:-1], real.replace(":0:", ":1:"), real.replace("move", "undo")):
        reply = await discord.press(1, board, custom_id=altered)
        assert reply.private and "don't know that button" in reply.text
    assert "has changed" in (await discord.slash(1, "escalator-old")).text
    assert (await discord.slash(1)).stock == 22


async def test_the_bot_checks_manage_server_itself(host, discord):
    await host.run()
    assert "Manage Server" in (await discord.slash(1, "escalator-admin", private_boards=True)).text
    assert "**public**" in (await discord.slash(ADMIN, "escalator-admin")).text


@pytest.mark.posix
async def test_sigterm_finishes_the_presses_in_flight(host, discord):
    bot = await host.run()
    boards = [await discord.slash(user) for user in range(1, 21)]
    discord.callback_delay, seen = 0.5, discord.callbacks_seen
    discord.fail("callback", 500, times=5)  # these need a retry, a second later
    taps = [await discord.tap(user, board, "Hint") for user, board in enumerate(boards, 1)]
    await until(lambda: discord.callbacks_seen > seen)
    os.killpg(bot.pid, signal.SIGTERM)
    assert await bot.exited() == 0
    assert all(tap.done() and tap.result()["edited"] for tap in taps)


async def test_the_worker_does_not_outlive_a_killed_bot(host, discord):
    bot = await host.run()
    await discord.press(1, await discord.slash(1), "Hint")
    children = psutil.Process(bot.pid).children()
    await bot.kill()

    def gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await until(lambda: all(map(gone, children)))
    assert children


@pytest.mark.linux
async def test_health_and_metrics_are_opt_in_and_name_nobody(host, discord):
    bot = await host.run()
    assert "LISTEN" not in {c.status for c in psutil.Process(bot.pid).net_connections()}
    await bot.stop()
    bot = await host.run(metrics_port=(port := free_port()))
    listening = [c.laddr for c in psutil.Process(bot.pid).net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", port)]
    await discord.press(987654321, await discord.slash(987654321), "Draw")
    await discord.slash(987654321, deal="x")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        assert (await http.get("/healthz")).status == 200
        metrics = await (await http.get("/metrics")).text()
    assert 'escalator_interactions_total{kind="press",result="ok"} 1.0' in metrics
    assert 'kind="command",result="ok"} 1.0' in metrics
    assert "987654321" not in metrics and str(SERVER) not in metrics.split("# HELP escalator")[1]
    discord.commands.clear()  # or the second database would be refused
    status, output = await host.finish(
        "run", metrics_port=port, backup_dir="other", database="other.db"
    )
    assert status == 78 and "already in use" in output


async def test_a_backup_taken_during_play_restores(host, discord, sqlite_path, tmp_path):
    bot = await host.run()
    board = await discord.play(1, await discord.slash(1, deal=str(NORMAL)), "777")
    backing_up = asyncio.create_task(host.finish("backup", "copy.db"))
    for user in range(2, 100_000):
        await discord.play(user, await discord.slash(user), "77")
        if backing_up.done():
            break
    assert backing_up.result() == (0, "Backed up to copy.db\n")
    assert (await host.finish("backup", "copy.db"))[0] == 78
    board = await discord.play(1, board, "77")
    await bot.kill()
    assert (await host.finish("restore", "copy.db"))[0] == 0
    await host.run()
    assert (await discord.press(1, board, "Draw")).stock == 20


async def test_doctor_names_each_fix(host, discord, tmp_path):
    discord.application["interactions_endpoint_url"] = "https://example.invalid/"
    (tmp_path / "file").touch()
    status, output = await host.finish("doctor", database=tmp_path / "file/x.db", databse="x")
    assert status == 1
    for fix in (
        "volume writable",
        "Endpoint URL",
        "Not registered",
        "211 of 211",
        "ESCALATOR_DATABASE",
    ):
        assert fix in output
    assert "Reset Token" in (await host.finish("doctor", token="wrong"))[1]
    assert not discord.logins and not discord.commands
    del discord.application["interactions_endpoint_url"]
    await (await host.run()).logged("emoji are complete")
    status, output = await host.finish("doctor", contact="me")
    assert status == 0 and "FIX" not in output


@pytest.mark.parametrize(
    ("setting", "fix"),
    [
        ({"bot_require_code_grant": True}, "Requires OAuth2 Code Grant is on"),
        ({"integration_types_config": {"1": {}}}, "Guild Install is off"),
    ],
)
async def test_doctor_fails_portal_settings_that_block_installing(host, discord, setting, fix):
    discord.application |= setting
    assert f"FIX   application: {fix}" in (await host.finish("doctor"))[1]


@pytest.mark.parametrize("is_on", [True, False])
async def test_doctor_explains_public_bot_and_links_a_user_install(host, discord, is_on):
    install_types = {"0": {}, "1": {}} if is_on else {"0": {}}
    discord.application = {"bot_public": is_on, "integration_types_config": install_types}
    _, output = await host.finish("doctor")
    assert ("&integration_type=1" in output) == ("Public Bot is on" in output) == is_on


async def test_restore_brings_back_a_board_once_the_bot_has_stopped(host, discord):
    bot = await host.run()
    board = await discord.press(1, await discord.slash(1), "Draw")
    await host.finish("backup", "copy.db")
    later = await discord.press(1, board, "Draw")
    status, output = await host.finish("restore", "copy.db")
    assert status == 78 and "Stop it first. Nothing was restored." in output
    await bot.stop()
    status, output = await host.finish("restore", "copy.db")
    assert status == 0 and "is kept, for 30 days" in output
    await host.run()
    assert (await discord.press(1, later, "Draw")).stock == 22


async def test_restore_on_postgres_names_copy_database(host):
    status, output = await host.finish("restore", "x.db", database="postgresql://127.0.0.1:1/x")
    assert status == 78 and "copy-database x.db" in output
