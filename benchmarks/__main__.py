"""python -m benchmarks [PART…]"""

import asyncio
import gc

import click

from benchmarks import (
    comparing,
    delivery,
    divisions,
    engine,
    first_daily,
    flushes,
    idle,
    limits,
    looking_back,
    memory,
    pictures,
    processes,
    puzzles,
    races,
    season,
    standings,
    taps,
)

PARTS = {
    "engine": engine.measure,
    "presses": processes.presses,
    "flushes": flushes.measure,
    "idle": idle.measure,
    "pictures": pictures.measure,
    "taps": taps.measure,
    "puzzles": puzzles.measure,
    "races": races.measure,
    "delivery": delivery.measure,
    "memory": memory.measure,
    "limits": limits.measure,
    "standings": standings.measure,
    "divisions": divisions.measure,
    "compare": comparing.measure,
    "first-daily": first_daily.measure,
    "season": season.measure,
    "games": looking_back.pages,
    "look-ahead": looking_back.look_ahead,
    "scale": processes.scale,
    "databases": processes.databases,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Run these parts of the benchmark, or all of it."""
    gc.freeze()  # the load generator's own pauses would be blamed on the bot
    for part in parts or PARTS:
        print(f"\n== {part}", flush=True)
        asyncio.run(PARTS[part]())


main()
