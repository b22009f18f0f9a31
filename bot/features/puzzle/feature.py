"""Installs puzzles."""

from bot.features.daily.model import RANKED
from bot.features.puzzle import store
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles, load_catalogue
from bot.features.puzzle.views import after_the_daily, refusal
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.build(Attempts)
    services.build(Puzzles)
    services.build(Mistakes)
    services.get(BoardScreens).add_button(ButtonSlot.OTHER_MODE, [RANKED], after_the_daily)
    load_catalogue()


FEATURE = Feature(install=install, tables=store.TABLES, wording=refusal)
