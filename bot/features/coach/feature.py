from bot.features.coach.service.coach import Coach
from bot.features.coach.views.hints import hint_button
from bot.features.coach.views.review import review_button
from bot.features.coach.views.wording import refusal
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(
        Coach(parts.helper, parts.clock, parts[Games], parts[Dealer], parts[Play], parts[Boards])
    )
    parts[BoardScreens].offer(Spot.HINT, hint_button)
    parts[BoardScreens].offer(Spot.REVIEW, review_button)


FEATURE = Feature(install, wording=refusal)
