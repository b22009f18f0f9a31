"""Installs the daily."""

from functools import partial

from bot.features.daily import model, store, views
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.deal_pool import FairDealPool
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries, record_try
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    db = services.db
    worker = services.worker
    clock = services.clock
    week = services.config.daily_week()
    pool = services.add(FairDealPool(db, worker, week))
    deals = services.add(DailyDeals(db=db, worker=worker, clock=clock, week=week, pool=pool))
    services.bot.emptied_by_restore.append(store.FAIR_DEALS)
    tries = services.add(
        Tries(
            db=db,
            clock=clock,
            deals=deals,
            games=services.get(Games),
            dealer=services.get(Dealer),
            play=services.get(Play),
            members=services.get(Members),
        )
    )
    services.add(
        Archive(
            db=db,
            worker=worker,
            clock=clock,
            tries=tries,
            dealer=services.get(Dealer),
            play=services.get(Play),
        )
    )
    streaks = services.add(Streaks(db, clock))
    services.add(Sharing(db, services.get(Games), streaks, services.get(Members)))
    services.get(Endings).listen(model.TRIES, record_try)
    services.get(Erasure).listen(tries.remember_tries)
    screens = services.get(BoardScreens)
    screens.presentations[model.RANKED] = views.ranked_presentation(streaks.outlook)
    screens.presentations[model.REPLAY] = views.REPLAY_PRESENTATION
    screens.add_button(ButtonSlot.SHARE, [model.RANKED], views.share_button)
    # The puzzle feature fills this slot on the daily's own end screen.
    unranked = [kind for kind in services.kinds if kind is not model.RANKED]
    screens.add_button(
        ButtonSlot.OTHER_MODE, unranked, partial(views.daily_if_unplayed, tries.is_unplayed)
    )
    services.bot.scheduler.add("deal the coming dailies", 60, deals.deal_ahead)
    services.bot.scheduler.add("begin forgiving missed days", 3600, streaks.begin_forgiving)
    services.bot.scheduler.add("close finished dates", 20, tries.close_overdue)


FEATURE = Feature(
    install=install, tables=store.TABLES, kinds=(model.RANKED, model.REPLAY), wording=views.refusal
)
