import asyncio
import logging

from bot.features.daily.views import daily_button, daily_title
from bot.features.recap.model import Due, PodiumStep, Problem, Recap
from bot.features.recap.service import Recaps
from bot.game.views.terms import dotted
from bot.platform.discord import replies
from bot.platform.discord.boundary import DISCORD_FAULTS, describe
from bot.platform.discord.client import EscalatorBot
from bot.platform.discord.messages import GOLD, SPACER, Message, embed
from bot.text.language import _, grouped, ngettext
from bot.text.names import first_few

log = logging.getLogger(__name__)

NAMES_ON_A_STEP = 3
_MEDALS = {1: "👑", 2: "🥈", 3: "🥉"}
AT_ONCE = 20
PATIENCE = 30  # seconds; a rate-limited channel must not hold up the next round


def _step(step: PodiumStep) -> str:
    names = first_few(step.names, NAMES_ON_A_STEP)
    return f"{_MEDALS[step.rank]} **{step.score}**{' ⭐' if step.perfect else ''} {names}"


def post(recap: Recap) -> Message:
    lines = [
        *map(_step, recap.podium),
        SPACER,
        ngettext(
            "🔥 Server streak: **{count} day**", "🔥 Server streak: **{count} days**", recap.streak
        ),
        ngettext(
            "**{winners}** of {count} player won.",
            "**{winners}** of {count} players won.",
            recap.players,
            winners=grouped(recap.winners),
        ),
    ]
    if recap.worst_move:
        lines.append(_("Most games were lost at **move {move}**.", move=recap.worst_move))
    title = dotted(_("Recap"), daily_title(recap.day))
    return Message(embed=embed(title, lines, GOLD), rows=[[daily_button()]])


def problem_text(problem: Problem) -> str:
    match problem:
        case Problem.FORBIDDEN:
            return _(
                "The last recap was not posted: the bot needs View Channel, Send Messages and "
                "Embed Links in that channel."
            )
        case Problem.GONE:
            return _(
                "The last recap was not posted: its channel no longer exists. "
                "Pick another `recap_channel`."
            )
        case Problem.FAILING:
            return _("The last recap was not posted: Discord was failing.")
        case Problem.REFUSED:
            return _("The last recap was not posted: Discord refused it in that channel.")


async def _send(bot: EscalatorBot, recaps: Recaps, due: Due) -> None:
    recap, schedule, problem = await recaps.claim(due), due.schedule, None
    if recap is None or schedule.channel is None:
        return
    try:
        # By id: the channel's server may be on another process's shard. The nonce lets Discord
        # drop a retry of a post that it had accepted after all.
        async with asyncio.timeout(PATIENCE):
            await bot.get_partial_messageable(schedule.channel).send(
                nonce=f"{schedule.server:x}.{due.day}", **replies.for_sending(post(recap))
            )
    except DISCORD_FAULTS as error:
        status = getattr(error, "status", 500)
        problem = {403: Problem.FORBIDDEN, 404: Problem.GONE}.get(
            status, Problem.FAILING if status >= 500 or status == 429 else Problem.REFUSED
        )
        log.warning("The recap for server %d was not posted (%s)", schedule.server, describe(error))
    await recaps.settle(due, problem)


async def post_due(bot: EscalatorBot, recaps: Recaps) -> None:
    """Each post is a task that the bot keeps, so that a shutdown lets a claimed one finish."""
    places = asyncio.Semaphore(AT_ONCE)

    async def in_turn(due: Due) -> None:
        async with places:
            bot.keep_until_done(task := asyncio.create_task(_send(bot, recaps, due)))
            await asyncio.shield(task)

    outcomes = await asyncio.gather(*map(in_turn, await recaps.due()), return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
