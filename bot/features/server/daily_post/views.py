"""The daily post, and why one failed."""

from bot.features.daily.views import daily_button, daily_title
from bot.features.server.daily_post import model
from bot.features.standings.division.views import winners_button
from bot.features.standings.model import Unit
from bot.features.standings.settled.model import InForm, Title
from bot.features.standings.settled.views import champions_of
from bot.features.standings.views import cleared_legend, day_button, name_shown
from bot.game.buttons import HELP
from bot.game.views.terms import TableRow, join_labels, points, score_rows
from bot.platform.discord.messages import GOLD, SPACER, Button, Message, embed
from bot.text.language import _, grouped, ngettext
from bot.text.names import escape, first_few

NAMES_ON_A_STEP = 12
NAMES_IN_A_TITLE = 3


def _step(step: model.PodiumStep) -> TableRow:
    names = first_few([*map(name_shown, step.names)], NAMES_ON_A_STEP)
    return TableRow(rank=step.rank, score=step.score, who=names + " ⭐" * step.perfect)


def _title(title: Title) -> str:
    count = max(len(title.champions), 1)
    fields = {"names": champions_of(title, NAMES_IN_A_TITLE), "points": points(title.score)}
    if title.window.unit is Unit.WEEK:
        return ngettext(
            "🏆 **Champion of the week**\n{names}, with {points}",
            "🏆 **Champions of the week**\n{names}, with {points}",
            count,
            **fields,
        )
    return ngettext(
        "🏆 **Champion of the month**\n{names}, with {points}",
        "🏆 **Champions of the month**\n{names}, with {points}",
        count,
        **fields,
    )


def _in_form(form: InForm) -> str:
    fields = {"name": escape(form.name), "points": points(form.total)}
    if form.total <= form.earlier_best:
        return _("📈 **In form**\n{name}, with {points}", **fields)
    # Translators: the player whose week was best, against their own best recent week.
    return _(
        "📈 **In form**\n{name}, with {points} (recent best {best})",
        best=form.earlier_best,
        **fields,
    )


def _champions(yesterday: model.Yesterday) -> list[str]:
    lines = []
    for title in yesterday.titles:
        lines.append(_title(title))
        if title.window.unit is Unit.WEEK and (form := yesterday.in_form):
            lines.append(_in_form(form))
        lines.append(SPACER)
    return lines


def _day(yesterday: model.Yesterday) -> list[str]:
    if not yesterday.players:
        return []
    return [
        f"**{_('Yesterday')}**",
        *score_rows([*map(_step, yesterday.podium)]),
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
        SPACER,
    ]


def _finisher(finisher: model.Finisher) -> TableRow:
    row = finisher.standing
    marks = [
        escape(name_shown(row.name)),
        "✓" if finisher.cleared else "",
        "⭐" if row.perfect else "",
        f"🔥{finisher.streak}" if finisher.streak else "",
    ]
    return TableRow(rank=row.rank, score=row.score, who=" ".join(filter(None, marks)))


def _today(content: model.DailyPost) -> list[str]:
    if content.is_forgotten:
        return [_("This day's results are no longer kept.")]
    if not content.leaders:
        return [_("Nobody has finished yet. Be the first!")]
    lines = score_rows([*map(_finisher, content.leaders)])
    if more := content.finishers - len(content.leaders):
        lines.append(ngettext("and {count} more", "and {count} more", more))
    return lines


def _legend(content: model.DailyPost) -> str:
    podium = content.yesterday.podium if content.yesterday else []
    has_star = any(step.perfect for step in podium) or any(
        each.standing.perfect for each in content.leaders
    )
    return join_labels(
        any(each.cleared for each in content.leaders) and cleared_legend(),
        has_star and _("⭐ perfect"),
        any(each.streak for each in content.leaders) and _("🔥 streak"),
    )


def post(content: model.DailyPost) -> Message:
    lines = []
    if yesterday := content.yesterday:
        lines += [*_day(yesterday), *_champions(yesterday)]
    heading = join_labels(f"**{_('Today')}**", content.is_face_down and _("face down"))
    lines += [heading, *_today(content)]
    page = embed(daily_title(content.day), lines, GOLD)
    page.set_footer(text=_legend(content) or None)
    standings = day_button(content.day)
    rows = [[daily_button()], [standings, Button(_("How to play"), HELP())]]
    if yesterday and yesterday.division_week is not None:
        rows.insert(1, [winners_button(yesterday.division_week)])
    return Message(embed=page, rows=rows)


def problem_text(problem: model.PostProblem) -> str:
    match problem:
        case model.PostProblem.FORBIDDEN:
            return _(
                "The last daily post failed: the bot needs View Channel, Send Messages and "
                "Embed Links there, and in a thread Send Messages in Threads."
            )
        case model.PostProblem.GONE:
            return _("The last daily post failed: its channel no longer exists. Pick another.")
        case model.PostProblem.FAILING:
            return _("The last daily post failed: Discord was failing.")
        case model.PostProblem.REFUSED:
            return _("The last daily post failed: Discord refused it in that channel.")
