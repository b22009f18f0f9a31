"""Installs puzzles."""

from bot.features.daily.model import RANKED
from bot.features.puzzle import store
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles, load_catalogue
from bot.features.puzzle.views import after_the_daily, refusal
from bot.game.ids import IdGenerator
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    db = services.db
    worker = services.worker
    help = services.get(Help)
    attempts = services.add(
        Attempts(
            db=db,
            worker=worker,
            clock=services.clock,
            ids=services.get(IdGenerator),
            games=services.get(Games),
        )
    )
    services.add(Puzzles(db, attempts, services.get(Members), services.get(PostLimit), help))
    services.add(Mistakes(db=db, worker=worker, kinds=services.kinds, attempts=attempts, help=help))
    services.get(BoardScreens).add_button(ButtonSlot.OTHER_MODE, [RANKED], after_the_daily)
    load_catalogue()


FEATURE = Feature(install=install, tables=store.TABLES, wording=refusal)
