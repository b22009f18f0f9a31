"""Installs stats."""

from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.look_ahead.service.estimates import LookAheads
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.stats.service import PlayerStats
from bot.features.stats.views.overview import refusal
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(
        PlayerStats(
            db=services.db,
            kinds=services.kinds,
            tries=services.get(Tries),
            streaks=services.get(Streaks),
            puzzles=services.get(Puzzles),
            look_aheads=services.get(LookAheads),
        )
    )


FEATURE = Feature(install=install, wording=refusal)
