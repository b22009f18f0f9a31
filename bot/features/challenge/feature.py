"""Installs challenges, and keeps their posts up to date."""

from contextlib import suppress
from functools import partial

from bot.features.challenge import model, store, views
from bot.features.challenge.model import ChallengeGone
from bot.features.challenge.service import Challenges, after_hiding
from bot.features.challenge.views import post
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services
from bot.platform.discord.delivery import Delivery


async def update_post(challenges: Challenges, delivery: Delivery) -> None:
    with suppress(ChallengeGone):
        scoreboard = await challenges.scoreboard(delivery.item.subject)
        challenge = scoreboard.challenge
        if challenge.channel and challenge.message:
            await delivery.edit(challenge.channel, challenge.message, post(scoreboard))


def install(services: Services) -> None:
    challenges = services.build(Challenges)
    services.get(Endings).listen(model.SCOREBOARDS, challenges.record_score)
    services.get(Erasure).listen(challenges.before_erasing)
    services.get(Members).listen_for_hiding(after_hiding)
    screens = services.get(BoardScreens)
    screens.presentations[model.CHALLENGE_TRY] = views.PRESENTATION
    can_challenge = [kind for kind in services.kinds if kind.can_challenge]
    screens.add_button(ButtonSlot.OTHERS, can_challenge, views.challenge_button)
    services.bot.outbox_sender.register(
        model.EDITS, partial(update_post, challenges), challenges.on_failure
    )


FEATURE = Feature(
    install=install, tables=store.TABLES, kinds=[model.CHALLENGE_TRY], wording=views.refusal
)
