"""Races on a known deal."""

from bot.features.race.model import RaceLocation
from bot.game import deal_pool
from bot.game.model import DealKind, SecretDeal
from bot.game.progress import is_forced
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, start

LOCATION = RaceLocation(channel=1_500_000_000_000_000_001)
USUAL_RULES = DealKind()


def choices(line, deal=NORMAL):
    """The taps that make `line` with Auto-draw."""
    return "".join(
        m for m, p in zip(line, start(deal).along(line), strict=False) if not is_forced(p)
    )


WINNING_TAPS = choices(best_line(NORMAL))


async def add_known_race_deal(db, rules=USUAL_RULES):
    await deal_pool.add(db, rules, SecretDeal(deal=NORMAL, best=NORMAL_BEST))


async def start_race(services, who, minutes=10, rules=USUAL_RULES):
    await add_known_race_deal(services.db, rules)
    return await services.races.start(who, LOCATION, rules, minutes)
