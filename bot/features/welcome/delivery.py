"""Posting the welcome."""

from bot.features.welcome.views import welcome
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.discord.delivery import Delivery


async def post_welcome(languages: ServerLanguages, delivery: Delivery) -> None:
    await languages.use_language_of(delivery.item.subject)
    await delivery.post(delivery.item.destination, welcome())
