from functools import partial

from bot.features.daily import model, store, views
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries, record_try, retract_try
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    db, helper, clock = parts.db, parts.helper, parts.clock
    deals = parts.add(DailyDeals(db, helper, clock, parts.config.daily_week()))
    tries = parts.add(
        Tries(db, clock, deals, parts[Games], parts[Dealer], parts[Play], parts[Members])
    )
    parts.add(Archive(db, helper, clock, tries, parts[Dealer], parts[Play]))
    parts.add(Sharing(db, parts[Games], parts.add(Streaks(db, clock)), parts[Members]))
    parts[Endings].listen(model.TRIES, record_try)
    parts[Endings].listen_for_reopening(model.TRIES, retract_try)
    parts[Erasure].listen(tries.keep_spent)
    screens = parts[BoardScreens]
    screens.looks.update(views.looks(tries))
    screens.offer(Spot.POST, views.share_button)
    screens.offer(Spot.ONWARD, partial(views.daily_if_waiting, tries))
    parts.bot.chores.add("deal the coming dailies", 60, deals.deal_ahead)
    parts.bot.chores.add("close finished dates", 20, tries.close_overdue)


FEATURE = Feature(install, store.TABLES, (model.RANKED, model.REPLAY), views.refusal)
