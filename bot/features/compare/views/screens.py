"""The comparison, and stepping through the other player's game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.features.coach.views import verdict
from bot.features.coach.views.review import arrows, step_message
from bot.features.coach.views.steps import Commentary, next_marks, next_move
from bot.features.compare.model import Comparison, TheirStep
from bot.features.compare.views import wording
from bot.features.compare.views.chart import draw_courses
from bot.game.model import Style
from bot.game.views.board import BoardScreens
from bot.game.views.controls import with_one_blue
from bot.game.views.terms import join_labels, points
from bot.game.views.viewer import Viewer
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Menu, Message, Picker, Picture, embed
from bot.text.language import _
from bot.text.names import escape, plain

COMPARE = Action("compare", "game", private_reply=True)
CHOOSE = Action("comparewith", "game")  # a menu
CHOOSE_MEMBER = Action("comparemember", "game")  # a menu
BACK = Action("compareagain", "game", "player")
THEIR_GAME = Action("theirs", "game", "player", "step", "which button")
_OPENING_BUTTON = 4  # after the arrows


def compare_button(game: int) -> Button:
    return Button(_("Compare"), COMPARE(game))


def _controls(found: Comparison) -> list[Sequence[Control]]:
    game = found.board.game
    options = {
        str(each.player): join_labels(str(each.score), plain(each.name)) for each in found.nearest
    }
    # Nothing is shown as chosen, so that whoever it opened on can be picked too, as a rival.
    rows: list[Sequence[Control]] = [
        [Menu(custom_id=CHOOSE(game), options=options, chosen="", prompt=_("Pick a player"))]
    ]
    if found.has_more:
        rows.append([Picker(custom_id=CHOOSE_MEMBER(game), of="members", prompt=_("Anyone else"))])
    if not found.board.sealed_until:
        press = THEIR_GAME(game, found.other.player, 0, _OPENING_BUTTON)
        rows.append([Button(_("Their game"), press, style=ButtonStyle.primary)])
    return rows


def _legend(found: Comparison) -> list[str]:
    labels = [_("● you"), f"□ {plain(found.other.name)}"]
    if found.own.lost_at or found.theirs.lost_at:
        labels.append(_("✕ losing move"))
    labels += [_("↑ cards cleared"), _("→ stock cards drawn")]
    return [label.replace(" ", "\N{NO-BREAK SPACE}") for label in labels]


def comparison(viewer: Viewer, found: Comparison) -> Message:
    lines = [
        join_labels(
            f"{_('You')} **{found.own.score}**",
            f"{escape(found.other.name)} **{found.other.score}**",
        ),
        wording.summary(found),
    ]
    if found.company and found.company.reached > 1:
        lines.append(wording.company_line(found.company))
    if found.record and found.record.dailies:
        lines.append(wording.record_line(found.record))
    picture = None
    footer = []
    if viewer.style_for_advice(found.board.style) is Style.PICTURE:
        draw = partial(draw_courses, found.own, found.theirs)
        in_words = wording.courses_in_words(found, plain(found.other.name))
        alt_text = "\n".join(in_words)
        picture = Picture(filename="compare.png", draw=draw, alt_text=alt_text)
        footer = _legend(found)
    else:
        lines += wording.courses_in_words(found, escape(found.other.name))
    if not found.theirs.is_whole:
        footer.append(_("Their line is cut short until this daily closes."))
    page = embed(_("Compare"), lines).set_footer(text=join_labels(*footer) or None)
    return Message(embed=page, rows=_controls(found), picture=picture)


def their_game(screens: BoardScreens, viewer: Viewer, found: TheirStep) -> Message:
    style = viewer.style_for_advice(found.board.style)
    step = found.step
    whose = join_labels(f"**{escape(found.other.name)}**", points(found.other.score))
    if found.is_losing:
        lost = verdict.lost_at(step.made + 1, step.card, step.sight, style)
        marks = verdict.own_move_marks(step.move, is_fault=True)
        said = Commentary(lines=[whose, lost], marks=marks, has_legend=False)
    else:
        marks = next_marks(step)
        said = Commentary(
            lines=[whose, next_move(step, style)], marks=marks, has_legend=bool(marks.line)
        )
    press = partial(THEIR_GAME, found.board.game, found.other.player)
    moving = arrows(found.stops, step.made, found.board.style, press)
    _first, _back, forward, _last = moving
    rows = [moving, [Button(_("Compare"), BACK(found.board.game, found.other.player))]]
    message = step_message(screens, _("Their game"), step, said, style)
    return replace(message, rows=with_one_blue(rows, forward if forward.enabled else None))
