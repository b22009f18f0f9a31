"""Posting a recap, and correcting it when its date closes."""

from functools import partial

from bot.features.recap.model import RecapPost
from bot.features.recap.service import Recaps
from bot.features.recap.views import post
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.discord.delivery import Delivery


async def post_recap(recaps: Recaps, languages: ServerLanguages, delivery: Delivery) -> None:
    server = delivery.item.subject
    day = delivery.item.part
    await languages.use_language_of(server)
    channel = await recaps.channel(server, day)
    if channel and (recap := await recaps.compose(server, day, partial(delivery.member, server))):
        message = await delivery.post(channel, post(recap))
        await recaps.note_posted(
            RecapPost(
                server=server, day=day, channel=channel, message=message, digest=recap.digest()
            )
        )


async def correct_recap(recaps: Recaps, languages: ServerLanguages, delivery: Delivery) -> None:
    """Edit the recap if late results have changed what it says."""
    server = delivery.item.subject
    day = delivery.item.part
    await languages.use_language_of(server)
    if posted := await recaps.uncorrected(server, day):
        recap = await recaps.compose(server, day, partial(delivery.member, server))
        if recap and recap.digest() != posted.digest:
            await delivery.edit(posted.channel, posted.message, post(recap))
        await recaps.note_corrected(server, day)
