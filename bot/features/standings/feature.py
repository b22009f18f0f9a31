"""Installs the standings."""

from functools import partial

from bot.features.daily.model import RANKED, TRIES, day_of
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.attempts import Attempts
from bot.features.standings import leavers, store, totals, views
from bot.features.standings.division import service as division_service
from bot.features.standings.division import store as division_store
from bot.features.standings.division import views as division_views
from bot.features.standings.model import SETTLING
from bot.features.standings.service import Leaderboards
from bot.features.standings.settled import service as settled_service
from bot.features.standings.settled import store as settled_store
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services


def _install_tables(services: Services) -> None:
    db = services.db
    members = services.get(Members)
    leaderboards = services.build(Leaderboards)
    services.get(Tries).listen(totals.after_beginning)
    services.get(Endings).listen(TRIES, totals.after_ending)
    services.get(Attempts).listen(totals.after_rating)
    members.listen(totals.refresh)
    services.get(Erasure).listen(partial(settled_service.before_erasing, services.journal))
    services.get(Erasure).listen(partial(totals.before_erasing, services.clock))

    async def if_late(player: Player, board: Board) -> Extras | None:
        late = await leaderboards.late_try(player, board)
        return Extras(lines=[views.late_line(late)]) if late else None

    async def place(player: Player, board: Board) -> Extras:
        found = await leaderboards.place_on(player, day_of(board))
        return Extras(
            lines=[views.place_line(found)] if found else [],
            buttons={ButtonSlot.OTHERS: views.day_button(day_of(board))},
        )

    extras = services.get(BoardExtras)
    extras.while_playing([RANKED], if_late)
    extras.at_end([RANKED], if_late)
    extras.at_end([RANKED], place)
    services.bot.dispatcher.add("clear empty counts", partial(store.clear_empty_counts, db))


def _install_divisions(services: Services) -> None:
    divisions = services.build(division_service.Divisions)
    services.get(Tries).listen(division_service.after_beginning)
    services.get(Members).listen(division_service.enter_where_due)
    services.get(Endings).listen(TRIES, division_service.after_ending)

    async def last_week(player: Player, board: Board) -> Extras | None:
        ended = await divisions.last_week(player, day_of(board)) if board.opening else None
        return Extras(lines=division_views.how_it_ended(ended)) if ended else None

    async def place(player: Player, board: Board) -> Extras | None:
        if (found := await divisions.table_after(player, day_of(board))) is None:
            return None
        return Extras(
            lines=[division_views.place_line(found)],
            buttons={ButtonSlot.OTHERS: views.standings_button()},
        )

    services.get(BoardExtras).while_playing([RANKED], last_week)
    services.get(BoardExtras).at_end([RANKED], place)


def install(services: Services) -> None:
    _install_tables(services)
    _install_divisions(services)
    services.build(division_service.Regrouper)
    settling = services.build(settled_service.Settling)
    services.bot.dispatcher.add_job(SETTLING, settling.settle_due)
    services.get(Play).before_change[RANKED] = settling.before_move
    checks = services.build(leavers.Leavers)
    services.get(Tries).listen(leavers.after_beginning)
    services.bot.outbox_sender.register(leavers.CHECKS, checks.check, checks.on_failure)


FEATURE = Feature(
    install=install,
    tables=(*store.TABLES, *settled_store.TABLES, *division_store.TABLES),
    wording=division_views.refusal,
)
