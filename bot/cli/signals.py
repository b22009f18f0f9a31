"""Noticing when the process is asked to stop."""

import asyncio
import ctypes
import os
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Thread

_CONSOLE_CLOSED = 2  # CTRL_CLOSE_EVENT; logging off and shutting down come after it
# Windows allows a handler 5 s when the console is closed, and longer at a shutdown.
_HANDLER_SECONDS = 20
_MAY_WAIT_FOR = 0x100000  # SYNCHRONIZE
_handlers: list[object] = []  # Windows holds only a pointer, so each must be kept alive


def console_handler(ask_to_stop: Callable[[], object]) -> Callable[[int], bool]:
    """What Windows calls, in a thread of its own, when the console is closed."""

    def handle(event: int) -> bool:
        if event < _CONSOLE_CLOSED:
            return False  # Ctrl-C and Ctrl-Break arrive as signals
        ask_to_stop()
        # Windows ends the process as soon as this returns. The bot exits by itself before then.
        time.sleep(_HANDLER_SECONDS)
        return True

    return handle


def _when_launcher_ends(ask_to_stop: Callable[[], object]) -> None:
    """On Windows the bot is launch.py's child, and would otherwise outlive it."""
    if sys.platform == "win32" and (pid := os.getenv("ESCALATOR_LAUNCHER", "")).isdecimal():
        kernel = ctypes.windll.kernel32
        if launcher := kernel.OpenProcess(_MAY_WAIT_FOR, False, int(pid)):  # noqa: FBT003
            kernel.WaitForSingleObject(launcher, -1)
        ask_to_stop()


def stop_requested() -> asyncio.Event:
    """An event that is set by SIGTERM, Ctrl-C, or the end of the terminal or the launcher."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGTERM, signal.SIGINT]
    # Under nohup, SIGHUP is already ignored, and stays so.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    for number in numbers:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    if sys.platform == "win32":
        handler = console_handler(lambda: loop.call_soon_threadsafe(stop.set))
        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handler))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], 1)
        ask_to_stop = partial(loop.call_soon_threadsafe, stop.set)
        Thread(target=_when_launcher_ends, args=[ask_to_stop], daemon=True).start()
    return stop
