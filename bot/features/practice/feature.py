from bot.features.practice import views
from bot.features.practice.service.games import Practice
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Practice(parts.db, parts.clock, parts[Games], parts[Dealer], parts[Play]))
    parts[BoardScreens].offer(Spot.ANOTHER, views.new_game_button)


FEATURE = Feature(install, wording=views.refusal)
