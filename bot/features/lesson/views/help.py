"""The rules page."""

from bot.features.lesson.views.exercises import learn_button
from bot.platform.discord.messages import SPACER, Message, embed
from bot.text.language import _


def contact_line(contact: str | None) -> str:
    if contact:
        return _("Contact: {contact}", contact=contact)
    return _("Contact: whoever hosts this bot.")


def help_page(contact: str | None) -> Message:
    lines = [
        _(
            "**Clear the pyramid.** Play an exposed card one rank above or below the pile, or "
            "draw. The stock goes by once. Kings and Aces join only with wrap."
        ),
        _(
            "**Score** 10, 20, 30, 40, then 50 a card until you draw. A win adds 1000, "
            "and 50 for each card left in the stock."
        ),
        SPACER,
        _("**Hint** marks a good move, and **Undo** takes back a tap."),
        _("Either makes a game **assisted**, as does a deal you have had before."),
        _("**Review** shows where a finished game was lost, and why."),
        _("**Face down**, cards stay hidden until they are exposed."),
        SPACER,
        _(
            "**Privacy.** We store your id, name, servers and games, and never read messages. "
            "Export or delete it all in settings."
        ),
        contact_line(contact),
    ]
    return Message(embed=embed(_("How to play"), lines), rows=[[learn_button()]])
