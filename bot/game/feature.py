"""The core, which is installed like any feature and comes before them all."""

from datetime import timedelta
from functools import partial

from bot.game import deal_pool
from bot.game.delivery.board_extras import BoardExtras
from bot.game.delivery.emoji import upload_missing
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.ids import IdGenerator
from bot.game.kinds import PRACTICE
from bot.game.post_limit import RECENT_POSTS, PostLimit
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import WIPING, Erasure
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import offers, players, servers
from bot.game.store.losing_lines import LOSING_LINES
from bot.game.views.board import BoardScreens
from bot.game.views.emoji import EmojiSet
from bot.game.views.wording import refusal
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    db = services.db
    clock = services.clock
    bot = services.bot
    services.build(Boards)
    services.build(Endings)
    services.build(Games)
    services.add(IdGenerator(clock))
    post_limit = services.build(PostLimit)
    services.build(Play)
    services.build(Help)
    dealer = services.build(Dealer)
    erasure = services.build(Erasure)
    erasure.listen(servers.remember_hidden)
    services.build(Members)
    services.build(ServerLanguages)
    bot.languages.stored_choice = partial(players.language, db)
    emoji = services.add(EmojiSet())
    services.add(BoardScreens(emoji, services.kinds))
    pool = services.build(deal_pool.DealPool)
    services.add(BoardExtras())
    bot.restore_listeners.append(deal_pool.after_restore)
    uploading = partial(upload_missing, bot, emoji, db)
    bot.dispatcher.add(
        "upload the card emoji",
        uploading,
        every=timedelta(minutes=2),
        deadline=None,
        needs_sure_clock=False,
    )
    bot.dispatcher.add(deal_pool.REFILLING, pool.refill)
    bot.dispatcher.add(WIPING, erasure.wipe_if_due, every=None)
    bot.dispatcher.add("clear unplayed games", dealer.clear_unplayed)
    bot.dispatcher.add("forget old posts", post_limit.forget_old, every=timedelta(minutes=10))


FEATURE = Feature(
    install=install,
    tables=(
        game_store.GAMES,
        game_store.SEEN_DEALS,
        LOSING_LINES,
        offers.OFFERS,
        players.PLAYERS,
        deal_pool.POOLED_DEALS,
        RECENT_POSTS,
        *servers.TABLES,
    ),
    kinds=(PRACTICE,),
    wording=refusal,
)
