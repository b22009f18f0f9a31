from functools import partial

from bot.features.race import model, store
from bot.features.race.service.fields import Fields
from bot.features.race.service.races import Races
from bot.features.race.service.reach import Reach
from bot.features.race.service.stock import Stock
from bot.features.race.views.post import update_post
from bot.features.race.views.wording import LOOK, field_button, refusal
from bot.game.service.dealer import Dealer
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.service.serials import Serials
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    db, bot = parts.db, parts.bot
    fields = parts.add(Fields(db, parts.clock, parts[Games]))
    stock, reach = parts.add(Stock(db, parts.helper)), parts.add(Reach(db, parts.clock))
    core = (parts[Dealer], parts[Play], parts[Members], parts[PostLimit])
    parts.add(Races(db, parts[Serials], fields, stock, *core))
    parts[Erasure].listen(fields.before_erasing)
    parts[BoardScreens].looks[model.RACE_TRY] = LOOK
    parts[BoardScreens].offer(Spot.FURTHER, field_button)
    bot.chores.add("find deals for races", 5, stock.refill)
    bot.chores.add("end races whose time is up", 1, fields.end_overdue)
    bot.chores.add("follow the races", 0.5, fields.follow)
    bot.chores.add("forget old tokens", 600, reach.drop_old_tokens)
    bot.courier.serve(model.EDITS, Route(partial(update_post, fields, reach), reach.set_back))


FEATURE = Feature(install, store.TABLES, (model.RACE_TRY,), refusal)
