"""Installs divisions."""

from functools import partial

from bot.features.daily.model import RANKED, TRIES
from bot.features.daily.service.tries import Tries
from bot.features.division import store, views
from bot.features.division.service import newcomers
from bot.features.division.service.divisions import Divisions
from bot.features.division.service.regrouper import Regrouper
from bot.features.standings.service.champions import Champions
from bot.game.service.endings import Endings
from bot.game.service.members import Members
from bot.game.views.board import BoardScreens
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    tries = services.get(Tries)
    divisions = services.add(Divisions(services.db, tries, services.get(Members)))
    regrouper = services.add(
        Regrouper(
            db=services.db,
            worker=services.worker,
            clock=services.clock,
            champions=services.get(Champions),
        )
    )
    enter = partial(newcomers.enter_where_due, services.clock)
    tries.listen(enter)
    services.get(Members).listen(enter)
    services.get(Endings).listen(TRIES, partial(newcomers.after_ending, services.clock))
    screens = services.get(BoardScreens)
    screens.add_opening_lines(RANKED, partial(views.last_week_lines, divisions.last_week))
    screens.add_result_lines(RANKED, partial(views.place_lines, divisions.table_after))
    services.bot.scheduler.add("regroup the divisions", 1, regrouper.regroup_due)


FEATURE = Feature(install=install, tables=store.TABLES, wording=views.refusal)
