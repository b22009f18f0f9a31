"""The review's chart. It has no words, because its font lacks most languages' letters."""

from collections.abc import Sequence
from itertools import pairwise

from bot.game.views.canvas import BLUE, FAINT, INK, MUTED, PAPER, RED, WIDTH, canvas, png


def reachable_chart(reachable: Sequence[int], fatal: int | None, step: int | None) -> bytes:
    """The best score in reach after each move, with a dot at `step`."""
    image, draw = canvas(170)
    left = 90
    right = WIDTH - 26
    top = 28
    bottom = 124
    moves = max(len(reachable) - 1, 1)
    best = reachable[0]
    least = reachable[-1]

    def point(move: int, score: int) -> tuple[float, float]:
        fallen = (best - score) / max(best - least, 1)
        return left + (right - left) * move / moves, top + (bottom - 18 - top) * fallen

    draw.line([(left, top), (left, bottom), (right, bottom)], FAINT, 3)
    for score in {best, least}:
        draw.text((left - 14, point(0, score)[1]), str(score), MUTED, anchor="rm")
    for move, (before, after) in enumerate(pairwise(reachable), 1):
        colour = RED if fatal and move >= fatal else BLUE
        draw.line([point(move - 1, before), point(move, after)], colour, 6)
    marked = fatal or len(reachable) - 1
    draw.text((point(marked, 0)[0], bottom + 6), str(marked), RED if fatal else MUTED, anchor="ma")
    if step is not None:
        draw.circle(point(step, reachable[step]), 10, INK, PAPER, 2)
    return png(image)
