"""The daily post, and why one failed."""

from bot.features.daily.views import daily_button, daily_title
from bot.features.server.daily_post.model import (
    DailyPost,
    Finisher,
    PodiumStep,
    PostProblem,
    Yesterday,
)
from bot.features.standings.division.views import winners_button
from bot.features.standings.model import Standing
from bot.features.standings.views import standings_button
from bot.game.buttons import HELP
from bot.game.views.terms import TableRow, join_labels, percent, points, rescues, score_table
from bot.platform.discord.messages import GOLD, SPACER, Button, Message, embed
from bot.text.language import _, grouped, ngettext
from bot.text.names import escape, first_few

NAMES_ON_A_STEP = 3
_MEDALS = {1: "👑", 2: "🥈", 3: "🥉"}


def _step(step: PodiumStep) -> str:
    names = first_few(step.names, NAMES_ON_A_STEP)
    return f"{_MEDALS[step.rank]} {names} · {points(step.score)}{' ⭐' if step.perfect else ''}"


def _champions(yesterday: Yesterday) -> list[str]:
    def fields(champions: list[Standing]) -> dict[str, object]:
        names = first_few([champion.name for champion in champions], NAMES_ON_A_STEP)
        return {"names": names, "points": points(champions[0].score)}

    lines = []
    if yesterday.week:
        line = ngettext(
            "🏆 **Champion of the week**\n{names}, with {points}",
            "🏆 **Champions of the week**\n{names}, with {points}",
            len(yesterday.week),
            **fields(yesterday.week),
        )
        lines += [SPACER, line]
    if form := yesterday.in_form:
        # Translators: the player whose week was best, measured against their own best recent week.
        line = _(
            "📈 **In form**\n{name}, at {percent}% of their best",
            name=escape(form.name),
            percent=percent(form.total, form.earlier_best),
        )
        lines.append(line)
    if yesterday.month:
        line = ngettext(
            "🏆 **Champion of the month**\n{names}, with {points}",
            "🏆 **Champions of the month**\n{names}, with {points}",
            len(yesterday.month),
            **fields(yesterday.month),
        )
        lines += [SPACER, line]
    return lines


def _day(yesterday: Yesterday) -> list[str]:
    if not yesterday.players:
        return [_("Nobody played.")]
    lines = [
        *map(_step, yesterday.podium),
        ngettext(
            "🔥 Server streak: **{count} day**",
            "🔥 Server streak: **{count} days**",
            yesterday.streak,
        ),
        ngettext(
            "**{winners}** of {count} player won.",
            "**{winners}** of {count} players won.",
            yesterday.players,
            winners=grouped(yesterday.winners),
        ),
    ]
    if yesterday.worst_move and yesterday.players > 1:
        lines.append(_("Most games were lost at **move {move}**.", move=yesterday.worst_move))
    return lines


def _finisher(finisher: Finisher) -> TableRow:
    row = finisher.standing
    marks = [escape(row.name), "⭐" if row.perfect else "", f"🔥{finisher.streak}"]
    who = join_labels(
        " ".join(filter(None, marks)), rescues(finisher.rescues) if finisher.rescues else None
    )
    return TableRow(rank=row.rank, score=row.score, who=who)


def _today(content: DailyPost) -> list[str]:
    if not content.leaders:
        return [_("Nobody has finished yet. Be the first!")]
    lines = score_table([*map(_finisher, content.leaders)])
    if more := content.finishers - len(content.leaders):
        lines.append(ngettext("and {count} more", "and {count} more", more))
    return lines


def post(content: DailyPost) -> Message:
    lines = []
    if yesterday := content.yesterday:
        lines += [f"**{_('Yesterday')}**", *_day(yesterday), *_champions(yesterday), SPACER]
    heading = join_labels(f"**{_('Today')}**", content.is_face_down and _("face down"))
    lines += [heading, *_today(content)]
    page = embed(daily_title(content.day), lines, GOLD)
    if content.leaders:
        page.set_footer(text=join_labels(_("🔥 days in a row"), _("⭐ perfect game")))
    elif yesterday and any(step.perfect for step in yesterday.podium):
        page.set_footer(text=_("⭐ perfect game"))
    rows = [[daily_button()], [standings_button(), Button(_("How to play"), HELP())]]
    if yesterday and yesterday.division_week is not None:
        rows.insert(1, [winners_button(yesterday.division_week)])
    return Message(embed=page, rows=rows)


def problem_text(problem: PostProblem) -> str:
    match problem:
        case PostProblem.FORBIDDEN:
            return _(
                "The last daily post failed: the bot needs View Channel, Send Messages and "
                "Embed Links there, and in a thread Send Messages in Threads."
            )
        case PostProblem.GONE:
            return _("The last daily post failed: its channel no longer exists. Pick another.")
        case PostProblem.FAILING:
            return _("The last daily post failed: Discord was failing.")
        case PostProblem.REFUSED:
            return _("The last daily post failed: Discord refused it in that channel.")
