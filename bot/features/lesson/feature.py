from bot.features.lesson.service import Lessons
from bot.features.lesson.views.exercises import offer_lesson
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Lessons(parts.db))
    parts[BoardScreens].offer(Spot.TEACH, offer_lesson)


FEATURE = Feature(install)
