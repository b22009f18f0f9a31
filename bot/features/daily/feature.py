"""Installs the daily."""

from bot.features.daily import model, store, views
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries, record_try
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    deals = services.build(DailyDeals)
    services.build(Streaks)
    tries = services.build(Tries)
    services.build(Archive)
    sharing = services.build(Sharing)
    services.get(Endings).listen(model.TRIES, record_try)
    services.get(Erasure).listen(tries.remember_tries)
    screens = services.get(BoardScreens)
    screens.presentations[model.RANKED] = views.RANKED_PRESENTATION
    screens.presentations[model.REPLAY] = views.REPLAY_PRESENTATION
    screens.add_button(ButtonSlot.SHARE, [model.RANKED], lambda _, board: views.share_button(board))

    async def outlook(player: Player, board: Board) -> Extras:
        return views.outlook(await tries.outlook(player, model.day_of(board)))

    async def daily_if_unplayed(player: Player, _: Board) -> Extras | None:
        if await tries.is_unplayed(player):
            return Extras(buttons={ButtonSlot.OTHER_MODE: views.short_daily_button()})
        return None

    async def home_server(player: Player, board: Board) -> Extras | None:
        return None if board.day is None else Extras(home_server=await sharing.home_server(player))

    services.get(BoardExtras).at_end([model.RANKED], outlook)
    services.get(BoardExtras).at_end(services.kinds, home_server)
    other_kinds = [kind for kind in services.kinds if kind is not model.RANKED]
    services.get(BoardExtras).at_end(other_kinds, daily_if_unplayed)
    dispatcher = services.bot.dispatcher
    dispatcher.add("deal the coming dailies", deals.deal_ahead)
    dispatcher.add("close finished dates", tries.close_overdue)


FEATURE = Feature(
    install=install, tables=store.TABLES, kinds=(model.RANKED, model.REPLAY), wording=views.refusal
)
