"""The core, which is wired like any feature and comes before them all."""

from functools import partial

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
from bot.game.service.serials import Serials
from bot.game.store import games, players, posts, servers
from bot.game.views.board import BoardScreens
from bot.game.views.emoji import EmojiSet, upload_missing
from bot.game.views.server_languages import ServerLanguages
from bot.game.views.wording import refusal
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    db, clock = parts.db, parts.clock
    boards, endings = parts.add(Boards(db, clock)), parts.add(Endings(db))
    finder = parts.add(Games(db, clock, parts.kinds, boards, endings))
    serials = parts.add(Serials(clock))
    limit = parts.add(PostLimit(db, clock, serials))
    play = parts.add(Play(db, clock, serials, finder, boards, endings))
    dealer = parts.add(Dealer(db, clock, serials, finder, play))
    parts.add(Erasure(db, parts.tables)).listen(servers.keep_hidden)
    parts.add(Members(db))
    choices = parts.add(LanguageChoices(db))
    parts.add(ServerLanguages(parts.bot, choices))
    parts.bot.languages.stored_choice = choices.of_player
    emoji = parts.add(EmojiSet())
    parts.add(BoardScreens(emoji))
    parts.bot.chores.add(
        "upload the card emoji", 120, partial(upload_missing, parts.bot, emoji, db)
    )
    parts.bot.chores.add("clear unplayed games", 600, dealer.clear_unplayed)
    parts.bot.chores.add("forget old posts", 600, limit.forget_old)


FEATURE = Feature(
    install,
    tables=(games.GAMES, games.SEEN_DEALS, players.PLAYERS, posts.RECENT_POSTS, *servers.TABLES),
    kinds=(PRACTICE,),
    wording=refusal,
)
