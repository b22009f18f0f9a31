"""The bot, which prints the longest stall of its event loop between one SIGUSR1 and the next."""

import asyncio
import signal
import time

from bot.cli import main, serve

TICK = 0.002


async def _watch() -> None:
    worst = 0.0
    try:
        while True:
            before = time.perf_counter()
            await asyncio.sleep(TICK)
            worst = max(worst, time.perf_counter() - before - TICK)
    finally:
        print(f"Longest stall: {1000 * worst:.1f} ms", flush=True)


if __name__ == "__main__":
    watching: list[asyncio.Task[None]] = []
    connect = serve._connect

    def toggle() -> None:
        if watching:
            watching.pop().cancel()
        else:
            watching.append(asyncio.create_task(_watch()))

    async def connect_watched(services) -> None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, toggle)
        await connect(services)

    serve._connect = connect_watched
    main()
