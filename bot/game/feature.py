"""The core, which is installed like any feature and comes before them all."""

from functools import partial

from bot.game.delivery.emoji import upload_missing
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.ids import IdGenerator
from bot.game.kinds import PRACTICE
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.language_choices import LanguageChoices
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.store import games as game_store
from bot.game.store import offers, players, posts, servers
from bot.game.views.board import BoardScreens
from bot.game.views.emoji import EmojiSet
from bot.game.views.wording import refusal
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    db = services.db
    clock = services.clock
    bot = services.bot
    boards = services.add(Boards(db, clock))
    endings = services.add(Endings(db))
    games = services.add(
        Games(db=db, clock=clock, kinds=services.kinds, boards=boards, endings=endings)
    )
    ids = services.add(IdGenerator(clock))
    post_limit = services.add(PostLimit(db, clock, ids))
    play = services.add(
        Play(db=db, clock=clock, ids=ids, games=games, boards=boards, endings=endings)
    )
    dealer = services.add(Dealer(db=db, clock=clock, ids=ids, games=games, play=play))
    erasure = services.add(Erasure(db, services.tables, services.journal))
    erasure.listen(servers.remember_hidden)
    services.add(Members(db, services.journal))
    choices = services.add(LanguageChoices(db))
    services.add(ServerLanguages(bot, choices))
    bot.languages.stored_choice = choices.of_player
    emoji = services.add(EmojiSet())
    services.add(BoardScreens(emoji, services.kinds))
    bot.scheduler.add("upload the card emoji", 120, partial(upload_missing, bot, emoji, db))
    bot.scheduler.add("clear unplayed games", 600, dealer.clear_unplayed)
    bot.scheduler.add("wipe deleted names", 5, erasure.wipe_if_due)
    bot.scheduler.add("forget old posts", 600, post_limit.forget_old)


FEATURE = Feature(
    install=install,
    tables=(
        game_store.GAMES,
        game_store.SEEN_DEALS,
        offers.OFFERS,
        players.PLAYERS,
        posts.RECENT_POSTS,
        *servers.TABLES,
    ),
    kinds=(PRACTICE,),
    wording=refusal,
)
