"""A player's rating, on a puzzle and in their stats."""

from bot.features.puzzle.model import PuzzleRecord, Rating
from bot.features.puzzle.views.wording import IDEAS
from bot.game.views.terms import join_labels
from bot.text.language import _, ngettext


def rating_line(rating: Rating, change: int | None = None) -> str:
    line = _("Rating **{points}**", points=rating.points)
    if change is not None:
        line += f" ({change:+})".replace("-", "−")
    return join_labels(line, not rating.settled and _("an early guess"))


def summary(record: PuzzleRecord) -> list[str]:
    change = record.history[-1] - record.history[0] if record.history else None
    lines = [
        rating_line(record.rating, change),
        ngettext(
            "{solved} of {count} solved",
            "{solved} of {count} solved",
            record.attempts,
            solved=record.solved,
        ),
    ]
    if record.weakest:
        lines.append(_("Weakest idea: {idea}", idea=_(IDEAS[record.weakest])))
    return lines


def alt_text(record: PuzzleRecord) -> str:
    return _(
        "Chart of the puzzle rating, from {first} to {last}.",
        first=record.history[0],
        last=record.history[-1],
    )
