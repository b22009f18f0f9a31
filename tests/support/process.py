"""The installed command, as a real process that talks to the stand-in."""

import asyncio
import os
import signal
import subprocess
import sys
import sysconfig
from asyncio.subprocess import DEVNULL
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import aiohttp

from bot.platform.database.connect import open_database
from tests.support.forking import ForkedCommand
from tests.support.stand_in import TOKEN

PROGRAM = str(Path(sysconfig.get_path("scripts")) / "escalator-bot")
_logs = count()


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


async def health(port):
    async with aiohttp.ClientSession() as http, http.get(f"http://127.0.0.1:{port}/healthz") as got:
        return got.status, await got.text()


async def stored(location, sql, until=lambda rows: True):
    """The rows of a query as tuples, once they satisfy `until`."""
    async with open_database(str(location), migrate=False) as db, asyncio.timeout(60):
        while not until(rows := [tuple(row) for row in await db.read(sql)]):
            await asyncio.sleep(0.02)
    return rows


class Process:
    def __init__(self, process, log, launcher=None):
        self.process, self.pid, self._log = process, process.pid, log
        self.launcher = launcher

    @property
    def log(self):
        return self._log.read_text("utf-8", "replace")

    def lines(self, text):
        return [line for line in self.log.splitlines() if text in line]

    async def logged(self, text):
        await until(lambda: text in self.log or self.process.returncode is not None)
        assert text in self.log, self.log

    async def exited(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def stop(self):
        (self.launcher or self.process).terminate()
        return await self.exited()

    async def kill(self):
        self.process.kill()
        await self.exited()


class Host:
    """Starts processes in one folder, all pointed at one stand-in and never at Discord."""

    def __init__(self, discord, folder, database, program=(PROGRAM,)):
        self.discord, self.folder, self.database = discord, folder, str(database)
        self.program, self.processes = program, []
        self.may_fork = False
        self._disk = {}

    def on(self, disk):
        """Later processes flush to this `WatchedDisk`, or with None to the real one."""
        self._disk = disk.environment if disk else {}
        return self

    def environment(self, token=TOKEN, **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ESCALATOR_")}
        return inherited | {
            **self._disk,
            "DISCORD_TOKEN": token,
            "ESCALATOR_DATABASE": self.database,
            **{f"ESCALATOR_{key.upper()}": str(value) for key, value in settings.items()},
            "ESCALATOR_API_URL": self.discord.api_url,
            "ESCALATOR_GATEWAY_URL": self.discord.gateway_url,
        }

    async def spawn(self, *arguments, stdin=DEVNULL, **settings):
        log = self.folder / f"{next(_logs)}.log"
        arguments = [str(argument) for argument in arguments]
        environment = self.environment(**settings)
        launcher = None
        if sys.platform == "win32":  # it has no SIGTERM, so the bot is stopped as launch.py's child
            launcher = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
            environment["ESCALATOR_LAUNCHER"] = str(launcher.pid)
        if self.may_fork and self.program == (PROGRAM,) and stdin == DEVNULL and not self._disk:
            process = ForkedCommand(arguments, environment, self.folder, log)
        else:
            with log.open("w") as file:
                process = await asyncio.create_subprocess_exec(
                    *self.program,
                    *arguments,
                    env=environment,
                    stdin=stdin,
                    cwd=self.folder,
                    stdout=file,
                    stderr=file,
                    start_new_session=True,
                )
        self.processes.append(Process(process, log, launcher))
        return self.processes[-1]

    async def finish(self, *arguments, **settings):
        process = await self.spawn(*arguments, **settings)
        return await process.exited(), process.log

    async def run(self, **settings):
        """Start the bot, and wait until it has logged in."""
        logins = len(self.discord.logins)
        bot = await self.spawn("run", **settings)
        await until(lambda: len(self.discord.logins) > logins or bot.process.returncode is not None)
        assert bot.process.returncode is None, bot.log
        return bot


@asynccontextmanager
async def hosting(*args, **options):
    host = Host(*args, **options)
    try:
        yield host
    finally:
        for process in host.processes:
            if process.launcher:
                process.launcher.kill()
            else:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            if process.process.returncode is None:  # it may not have had its own group yet
                with suppress(ProcessLookupError):
                    process.process.kill()
            await process.exited()
