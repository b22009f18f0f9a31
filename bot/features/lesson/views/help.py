"""The rules page."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.lesson.views.exercises import learn_button
from bot.platform.discord.messages import Message, embed
from bot.text.language import _


def contact_line(contact: str | None) -> str:
    if contact:
        return _("Contact: {contact}", contact=contact)
    return _("Contact: whoever hosts this bot.")


def help_page(contact: str | None) -> Message:
    lines = [
        _(
            "**Clear the pyramid.** Play an uncovered card one rank above or below the pile, or "
            "draw. The stock goes by once, and Kings do not join Aces."
        ),
        _(
            "**Score** 10, 20, 30, 40, then 50 a card until you draw. A win adds 1000, "
            "and 50 for each card left in the stock."
        ),
        _("**Hint**, **Undo** or a deal that you have had before makes a game **assisted**."),
        _("**Review** shows where a finished game was lost, and why."),
        _(
            "**Privacy.** We store your id, name, servers and games, and never read messages. "
            "Export or delete it all in settings."
        ),
        contact_line(contact),
    ]
    learn = replace(learn_button(), style=ButtonStyle.primary)
    return Message(embed=embed(_("How to play"), lines), rows=[[learn]])
