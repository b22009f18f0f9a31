from bot.features.admin.service import Admin
from bot.features.admin.views.settings import refusal
from bot.features.daily.service.streaks import Streaks
from bot.game.service.members import Members
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Admin(parts.db, parts.clock, parts[Streaks], parts[Members]))


FEATURE = Feature(install, wording=refusal)
