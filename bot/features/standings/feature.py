"""Installs the standings."""

from functools import partial

from bot.features.daily.model import RANKED, TRIES, day_of
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.attempts import Attempts
from bot.features.standings import store, views
from bot.features.standings.delivery import Titles
from bot.features.standings.division import store as division_store
from bot.features.standings.division import views as division_views
from bot.features.standings.division.service import newcomers
from bot.features.standings.division.service.divisions import Divisions
from bot.features.standings.division.service.regrouper import Regrouper
from bot.features.standings.model import END_OF_WEEK
from bot.features.standings.service.champions import Champions
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.totals import Totals
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.views.board_parts import Extras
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

    async def place(player: Player, board: Board) -> Extras | None:
        found = await leaderboards.place_on(player, day_of(board))
        return Extras(lines=[views.place_line(found)]) if found else None

    async def details(player: Player, board: Board) -> Extras:
        return views.details(await leaderboards.place_on(player, day_of(board)), day_of(board))

    services.get(BoardExtras).at_end([RANKED], place)
    services.get(BoardExtras).in_details(details)
    services.bot.dispatcher.add("clear empty counts", partial(store.clear_empty_counts, db))
    _install_divisions(services, champions)


def _install_divisions(services: Services, champions: Champions) -> None:
    tries = services.get(Tries)
    divisions = services.add(Divisions(services.db, tries, services.get(Members)))
    regrouper = services.add(
        Regrouper(db=services.db, worker=services.worker, clock=services.clock, champions=champions)
    )
    enter = partial(newcomers.enter_where_due, services.clock)
    tries.listen(enter)
    services.get(Members).listen(enter)
    services.get(Endings).listen(TRIES, partial(newcomers.after_ending, services.clock))

    async def last_week(player: Player, board: Board) -> Extras | None:
        ended = await divisions.last_week(player, day_of(board)) if board.opening else None
        return Extras(lines=[division_views.how_it_ended(ended)]) if ended else None

    async def place(player: Player, board: Board) -> Extras | None:
        found = await divisions.table_after(player, day_of(board))
        return Extras(lines=division_views.place_lines(found)) if found else None

    services.get(BoardExtras).while_playing([RANKED], last_week)
    services.get(BoardExtras).in_details(place)
    services.bot.dispatcher.add_job(END_OF_WEEK, regrouper.end_week)


FEATURE = Feature(
    install=install, tables=(*store.TABLES, *division_store.TABLES), wording=division_views.refusal
)
