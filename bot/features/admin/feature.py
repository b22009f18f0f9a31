from bot.features.admin import views
from bot.features.admin.service import Admin
from bot.features.daily.service.streaks import Streaks
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Admin(parts.db, parts[Streaks]))


FEATURE = Feature(install, wording=views.refusal)
