from functools import partial

from bot.features.challenge import model, store, views
from bot.features.challenge.service import Challenges
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    challenges = parts.add(Challenges(parts.db, parts.clock, parts[Games], parts[Dealer]))
    parts[Endings].listen(model.SCOREBOARDS, challenges.record_score)
    parts[Erasure].listen(challenges.take_off_posts)
    parts[BoardScreens].looks[model.CHALLENGE_TRY] = views.LOOK
    parts[BoardScreens].offer(Spot.FURTHER, views.challenge_button)
    parts.bot.after_press.append(partial(views.update_posts, parts.bot, challenges))


FEATURE = Feature(install, store.TABLES, (model.CHALLENGE_TRY,), views.refusal)
