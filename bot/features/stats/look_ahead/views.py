"""The lines of a player's stats that say how far ahead they plan."""

from bot.features.stats.look_ahead.model import LookAhead
from bot.text.language import _, ngettext


def _how_far(depth: int, *, own: bool) -> str:
    if depth == 0:
        return _("You plan **no cards** ahead") if own else _("Plans **no cards** ahead")
    if own:
        return ngettext(
            "You plan about **{count} card** ahead", "You plan about **{count} cards** ahead", depth
        )
    return ngettext(
        "Plans about **{count} card** ahead", "Plans about **{count} cards** ahead", depth
    )


def summary(found: LookAhead, *, own: bool) -> str:
    if found.depth is None:
        return _("*Working out the look-ahead. Try again in a minute.*")
    line = _how_far(found.depth, own=own)
    if found.earlier is None or found.earlier == found.depth:
        return line
    if found.earlier < found.depth:
        # Translators: the sentence is "You plan about 3 cards ahead", or one like it.
        return _("{sentence}, up from {cards}", sentence=line, cards=found.earlier)
    return _("{sentence}, down from {cards}", sentence=line, cards=found.earlier)


def caveat() -> str:
    return _("Look-ahead is an estimate, tested only on simulated players.")
