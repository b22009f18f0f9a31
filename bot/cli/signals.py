"""Noticing when the process is asked to stop."""

import asyncio
import ctypes
import signal
import sys
import time
from collections.abc import Callable

_CONSOLE_CLOSED = 2  # CTRL_CLOSE_EVENT; logging off and shutting down come after it
# Windows allows a handler 5 s when the console is closed, and longer at a shutdown.
_HANDLER_SECONDS = 20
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


def stop_requested() -> asyncio.Event:
    """An event that is set by SIGTERM, Ctrl-C, or the closing of the terminal."""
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
    return stop
