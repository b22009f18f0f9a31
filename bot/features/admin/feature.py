"""Installs the admin feature."""

from bot.features.admin.service.inspections import Inspections
from bot.features.admin.service.settings import Admin
from bot.features.admin.views.settings import refusal
from bot.features.daily.service.streaks import Streaks
from bot.game.service.members import Members
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(Inspections(services.db))
    services.add(
        Admin(
            services.db,
            services.clock,
            services.get(Streaks),
            services.get(Members),
            services.journal,
        )
    )


FEATURE = Feature(install=install, wording=refusal)
