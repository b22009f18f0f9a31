"""Installs the daily post."""

from bot.features.daily.model import TRIES
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.recap import store
from bot.features.recap.delivery import DailyPostSender
from bot.features.recap.model import EDITS, POSTS
from bot.features.recap.service.content import PostContents
from bot.features.recap.service.schedule import Recaps, after_ending
from bot.features.standings.service.champions import Champions
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    bot = services.bot
    recaps = services.add(Recaps(services.db, services.clock, services.journal))
    contents = services.add(
        PostContents(
            db=services.db,
            deals=services.get(DailyDeals),
            tries=services.get(Tries),
            streaks=services.get(Streaks),
            champions=services.get(Champions),
        )
    )
    services.get(Endings).listen(TRIES, after_ending)
    services.get(Members).listen(store.mark_changed_for)
    services.get(Erasure).listen(store.mark_changed_for)
    bot.scheduler.add("see which daily posts are due", 20, recaps.enqueue_due)
    bot.scheduler.add("see which daily posts have changed", 5, recaps.enqueue_edits)
    bot.scheduler.add("forget old daily posts", 3600, recaps.forget_old_posts)
    sender = DailyPostSender(recaps, contents, services.get(ServerLanguages))
    bot.outbox_sender.register(POSTS, sender.post, recaps.on_post_failure)
    bot.outbox_sender.register(EDITS, sender.edit, recaps.on_edit_failure)


FEATURE = Feature(install=install, tables=(store.RECAPS, store.RECAP_POSTS))
