"""Races on a known deal."""

from bot.features.race import store
from bot.features.race.model import Shelf, Venue
from bot.game.progress import is_forced
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, start

VENUE = Venue(1_500_000_000_000_000_001)


def choices(line, deal=NORMAL):
    """The taps that make `line` with Auto-draw."""
    return "".join(
        m for m, p in zip(line, start(deal).along(line), strict=False) if not is_forced(p)
    )


WINNING_TAPS = choices(best_line(NORMAL))


async def stock_known_deal(db):
    await db.write(f"{store.DEALS.insert} ON CONFLICT DO NOTHING", NORMAL, *Shelf(), NORMAL_BEST)


async def start_race(services, who, minutes=10):
    await stock_known_deal(services.parts.db)
    return (await services.races.start(who, VENUE, Shelf(), minutes)).race
