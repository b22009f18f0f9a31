"""Installs the recap."""

from functools import partial

from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.recap import store
from bot.features.recap.delivery import correct_recap, post_recap
from bot.features.recap.model import CORRECTIONS, POSTS
from bot.features.recap.service import Recaps
from bot.features.standings.service.champions import Champions
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    recaps = services.add(
        Recaps(
            db=services.db,
            clock=services.clock,
            tries=services.get(Tries),
            streaks=services.get(Streaks),
            champions=services.get(Champions),
        )
    )
    services.bot.scheduler.add("see which recaps are due", 20, recaps.enqueue_due)
    services.bot.scheduler.add("see which recaps are final", 20, recaps.enqueue_corrections)
    languages = services.get(ServerLanguages)
    sender = services.bot.outbox_sender
    sender.register(POSTS, partial(post_recap, recaps, languages), recaps.on_post_failure)
    sender.register(
        CORRECTIONS, partial(correct_recap, recaps, languages), recaps.on_correction_failure
    )


FEATURE = Feature(install=install, tables=(store.RECAPS, store.RECAP_POSTS))
