"""The buttons that turn the pages of a list."""

from collections.abc import Callable

from bot.platform.discord.messages import Button
from bot.text.language import _


def page_buttons(page: int, pages: int, custom_id: Callable[[int, int], str]) -> list[Button]:
    """Previous and Next. `custom_id` takes the page to turn to, and which button it is."""
    turns = ((_("Previous"), max(page - 1, 0)), (_("Next"), min(page + 1, pages - 1)))
    return [
        Button(label, custom_id(to, which), enabled=to != page)
        for which, (label, to) in enumerate(turns)
    ]
