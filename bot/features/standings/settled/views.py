"""The hall of fame, and a player's titles in their stats."""

from collections.abc import Sequence

from bot.features.standings import views as standings
from bot.features.standings.division.views import tier_name
from bot.features.standings.model import Tab, Unit
from bot.features.standings.settled.model import HallOfFame, Honours, Title
from bot.game.days import Day, date_of
from bot.game.views.controls import page_buttons
from bot.game.views.terms import join_labels
from bot.platform.discord.messages import GOLD, SPACER, Control, Message, embed
from bot.text.formats import day_and_month, month_and_year
from bot.text.language import _, ngettext
from bot.text.names import first_few

NAMES_IN_A_TIE = 2


def champions_of(title: Title, most: int = NAMES_IN_A_TIE) -> str:
    # Translators: a title whose winner has deleted their data.
    return first_few(list(title.champions.values()), most) if title.champions else _("*vacant*")


def _title_line(title: Title, today: Day) -> str:
    first = date_of(title.window.first)
    if title.window.unit is Unit.MONTH:
        return join_labels(f"🏆 **{month_and_year(first)}**", champions_of(title))
    return join_labels(
        _("Week of {date}", date=day_and_month(first, date_of(today))), champions_of(title)
    )


def _most_titles(found: HallOfFame) -> list[str]:
    most = max((each.titles for each in found.most_titled), default=0)
    if most < 2:  # the list below says as much
        return []
    names = [each.name for each in found.most_titled if each.titles == most]
    line = _("👑 Most titles: {names}, with **{count}**", names=first_few(names, 3), count=most)
    return [line, SPACER]


def hall_of_fame(found: HallOfFame, *, has_division: bool) -> Message:
    lines = [*_most_titles(found), *(_title_line(title, found.today) for title in found.titles)]
    page = embed(
        _("Champions"),
        lines
        or [_("*None yet. The best total of each week and month wins, if two or more play.*")],
        GOLD,
    )
    rows: list[Sequence[Control]] = [[standings.tab_menu(Tab.CHAMPIONS, has_division=has_division)]]
    if found.pages > 1:
        page.set_footer(text=_("Page {page} of {pages}", page=found.page + 1, pages=found.pages))
        rows.append(
            page_buttons(
                found.page, found.pages, lambda to, _which: standings.PAGE(Tab.CHAMPIONS, to)
            )
        )
    return Message(embed=page, rows=rows)


def honours_lines(honours: Honours) -> list[str]:
    titles = join_labels(
        honours.weeks > 0 and ngettext("{count} week", "{count} weeks", honours.weeks),
        honours.months > 0 and ngettext("{count} month", "{count} months", honours.months),
    )
    lines = [_("🏆 Champion: {titles}", titles=titles)] if titles else []
    if honours.highest_tier is not None:
        lines.append(_("Highest tier: **{tier}**", tier=tier_name(honours.highest_tier)))
    return lines
