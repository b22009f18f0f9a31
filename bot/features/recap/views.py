"""The recap's post, and why one failed."""

from bot.features.daily.views import daily_button, daily_title
from bot.features.recap.model import PodiumStep, Recap, RecapProblem
from bot.features.standings.model import Standing
from bot.game.views.terms import join_labels
from bot.platform.discord.messages import GOLD, SPACER, Message, embed
from bot.text.language import _, grouped, ngettext
from bot.text.names import first_few

NAMES_ON_A_STEP = 3
_MEDALS = {1: "👑", 2: "🥈", 3: "🥉"}


def _step(step: PodiumStep) -> str:
    names = first_few(step.names, NAMES_ON_A_STEP)
    return f"{_MEDALS[step.rank]} **{step.score}**{' ⭐' if step.perfect else ''} {names}"


def _champions(recap: Recap) -> list[str]:
    def fields(champions: list[Standing]) -> dict[str, object]:
        names = first_few([champion.name for champion in champions], NAMES_ON_A_STEP)
        return {"names": names, "score": champions[0].score}

    lines = []
    if recap.week:
        line = ngettext(
            "🏆 **Champion of the week**\n{names}, with **{score}**",
            "🏆 **Champions of the week**\n{names}, with **{score}**",
            len(recap.week),
            **fields(recap.week),
        )
        lines += [SPACER, line]
    if recap.month:
        line = ngettext(
            "🏆 **Champion of the month**\n{names}, with **{score}**",
            "🏆 **Champions of the month**\n{names}, with **{score}**",
            len(recap.month),
            **fields(recap.month),
        )
        lines += [SPACER, line]
    return lines


def _day(recap: Recap) -> list[str]:
    if not recap.players:
        return [_("Nobody played.")]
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
    return lines


def post(recap: Recap) -> Message:
    lines = _day(recap) + _champions(recap)
    title = join_labels(_("Recap"), daily_title(recap.day))
    return Message(embed=embed(title, lines, GOLD), rows=[[daily_button()]])


def problem_text(problem: RecapProblem) -> str:
    match problem:
        case RecapProblem.FORBIDDEN:
            return _(
                "The last recap was not posted: the bot needs View Channel, Send Messages and "
                "Embed Links there, and in a thread Send Messages in Threads."
            )
        case RecapProblem.GONE:
            return _(
                "The last recap was not posted: its channel no longer exists. "
                "Pick another `recap_channel`."
            )
        case RecapProblem.FAILING:
            return _("The last recap was not posted: Discord was failing.")
        case RecapProblem.REFUSED:
            return _("The last recap was not posted: Discord refused it in that channel.")
