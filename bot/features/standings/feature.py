"""Installs the standings."""

from functools import partial

from bot.features.daily.model import RANKED, TRIES
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.attempts import Attempts
from bot.features.standings import store
from bot.features.standings.delivery import Titles
from bot.features.standings.service.champions import Champions
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.totals import Totals
from bot.features.standings.views import offer_standings, place_lines
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    db = services.db
    totals = services.add(Totals())
    leaderboards = services.add(Leaderboards(db, services.get(Tries), services.get(Members)))
    champions = services.add(Champions(db, services.get(Tries)))
    services.add(Titles(services.bot, champions, services.clock))
    services.get(Endings).listen(TRIES, totals.after_ending)
    services.get(Attempts).listen(totals.after_rating)
    services.get(Members).listen(totals.refresh)
    services.get(Erasure).listen(totals.before_erasing)
    screens = services.get(BoardScreens)
    screens.add_button(ButtonSlot.COMPARE, [RANKED], offer_standings)
    screens.add_result_lines(RANKED, partial(place_lines, leaderboards.place_on))
    services.bot.scheduler.add("clear empty counts", 600, partial(store.clear_empty_counts, db))


FEATURE = Feature(install=install, tables=store.TABLES)
