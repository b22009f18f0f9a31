"""Keeping a race's post up to date, and replying to it with the winner."""

from dataclasses import replace
from datetime import timedelta

import discord

from bot.features.race import store
from bot.features.race.model import RaceGone
from bot.features.race.service import RacePosts, RaceResults
from bot.features.race.views import post, result
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.error_codes import CANNOT_REPLY_WITHOUT_HISTORY, UNKNOWN_MESSAGE


async def update_post(results: RaceResults, posts: RacePosts, delivery: Delivery) -> None:
    """Edit the post with the bot's own token, or if that is refused with an interaction's."""
    try:
        standings = await results.standings(delivery.item.subject)
    except RaceGone:
        return
    race = standings.race
    if race.message and race.editable:
        try:
            await delivery.edit(race.channel, race.message, post(standings))
            return
        except (discord.Forbidden, discord.NotFound) as error:
            if error.code == UNKNOWN_MESSAGE:
                raise
            await store.update(delivery.db, race.id, editable=False)
            standings = replace(standings, race=replace(race, editable=False))
    if token := posts.usable_token(race):
        follow_up = race.message if race.follow_up else None
        await delivery.edit_with_token(token, follow_up, post(standings))


async def reply_with_result(results: RaceResults, delivery: Delivery) -> None:
    """There is none where the bot may not post, as under a user install."""
    delivery.expire_after(timedelta(hours=3))
    try:
        standings = await results.standings(delivery.item.subject)
    except RaceGone:
        return
    race = standings.race
    if not race.editable:
        return
    try:
        await delivery.post(race.channel, result(standings), reply_to=race.message)
    except discord.HTTPException as error:
        if error.code != CANNOT_REPLY_WITHOUT_HISTORY:
            raise
        await delivery.post(race.channel, result(standings))
