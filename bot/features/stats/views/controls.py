"""What every page of stats has: its title, its menu, and the buttons for its span."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.practice.views import PLAY
from bot.features.stats.model import Page, Span, Subject
from bot.features.stats.views import buttons
from bot.game.views.terms import join_labels
from bot.platform.discord.messages import Button, Menu, Message, embed
from bot.text.language import N_, _, ngettext, pgettext
from bot.text.names import escape

_PAGES = {
    Page.OVERVIEW: N_("Overview"),
    Page.DAILIES: N_("Dailies"),
    Page.PRACTICE: N_("Practice"),
    Page.PUZZLES: N_("Puzzles"),
}


def counts(games: int, wins: int, perfect: int, unfinished: int = 0) -> str:
    return join_labels(
        ngettext("{count} game", "{count} games", games + unfinished),
        ngettext("{count} won", "{count} won", wins),
        perfect > 0 and ngettext("{count} perfect", "{count} perfect", perfect),
        unfinished > 0 and ngettext("{count} unfinished", "{count} unfinished", unfinished),
    )


def play_button() -> Button:
    return Button(_("Play"), PLAY(), style=ButtonStyle.primary)


def span_buttons(subject: Subject, page: Page, shown: Span) -> list[Button]:
    return [
        Button(
            ngettext("{count} day", "{count} days", span)
            if span
            else pgettext("a short button", "All time"),
            buttons.SPAN(subject.id, page, span),
            enabled=span is not shown,
        )
        for span in Span
    ]


def message(
    subject: Subject,
    page: Page,
    lines: Sequence[str],
    rows: Sequence[Sequence[Button]],
    footer: str | None = None,
) -> Message:
    options = {str(each.value): _(label) for each, label in _PAGES.items()}
    menu = Menu(custom_id=buttons.CHOOSE_PAGE(subject.id), options=options, chosen=str(page.value))
    text = embed(_("Stats"), [_("For **{name}**", name=escape(subject.name)), *lines])
    return Message(embed=text.set_footer(text=footer), rows=[[menu], *filter(None, rows)])
