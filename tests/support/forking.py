"""Starts the command by forking a process that has already loaded it.

Loading takes over a second, and the tests start the command some 200 times.
"""

import asyncio
import multiprocessing
import os
import secrets
import sys

from bot.cli import main
from bot.features.daily.service import deals
from bot.game.deal_pool import DealPool
from tests.support.lines import lucky_numbers

if sys.platform == "win32":
    PROCESSES = multiprocessing.get_context("spawn")
else:
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["tests.support.preloaded"])


async def _find_no_spare_deals(_pool):
    """A race then finds its deal when it starts, and other tests search for none."""


def _run(arguments, environment, folder, log):
    if sys.platform != "win32":
        os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    secrets.randbelow = lucky_numbers()
    DealPool.refill = _find_no_spare_deals
    deals.POOL_SIZE = 0  # a daily is then only telling, as in `NamedServices`
    main(arguments, prog_name="escalator-bot")


class ForkedCommand:
    """The part of `asyncio.subprocess.Process` that the tests use."""

    def __init__(self, arguments, environment, folder, log):
        log.touch()
        self._process = PROCESSES.Process(target=_run, args=(arguments, environment, folder, log))
        self._process.start()
        self.pid = self._process.pid
        self.terminate = self._process.terminate
        self.kill = self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode
