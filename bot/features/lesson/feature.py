"""Installs the lesson."""

from bot.features.lesson.service import Lessons
from bot.features.lesson.views.exercises import offer_lesson
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(Lessons(services.db))
    services.get(BoardScreens).add_button(ButtonSlot.LESSON, services.kinds, offer_lesson)


FEATURE = Feature(install=install)
