from bot.features.puzzle import store
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.choosing import easiest_first
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.puzzle.views.invitations import after_the_daily
from bot.features.puzzle.views.wording import refusal
from bot.game.service.boards import Boards
from bot.game.service.members import Members
from bot.game.service.post_limit import PostLimit
from bot.game.service.serials import Serials
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    db, helper = parts.db, parts.helper
    attempts = parts.add(Attempts(db, helper, parts[Serials], parts[Boards]))
    parts.add(Puzzles(db, attempts, parts[Members], parts[PostLimit]))
    parts.add(Mistakes(db, helper, parts.clock, parts.kinds, attempts))
    parts[BoardScreens].offer(Spot.ONWARD, after_the_daily)
    easiest_first()  # now, and not inside the first player's transaction


FEATURE = Feature(install, store.TABLES, wording=refusal)
