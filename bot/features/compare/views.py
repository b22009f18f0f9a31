"""The comparison, and stepping through the other player's game. Each sentence is exactly so."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.coach.model import Question, ReviewStep
from bot.features.coach.views import verdict
from bot.features.coach.views.question import Answer, where_it_was_lost
from bot.features.coach.views.review import Commentary, arrows, next_marks, next_move, step_message
from bot.features.compare import model
from bot.game.model import Style
from bot.game.views.board import BoardScreens
from bot.game.views.controls import with_one_blue
from bot.game.views.styles import STYLES, Viewer, card_in_sight
from bot.game.views.table import Marks
from bot.game.views.terms import join_labels, points
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Menu, Message, Picker, embed
from bot.text.language import _, grouped, ngettext
from bot.text.names import escape, plain, told_apart


def where_they_parted(step: ReviewStep) -> str:
    if step.can_win:
        return _("Your games parted at **move {move}**.", move=step.made + 1)
    return _("Your games parted at **move {move}**, with no win left.", move=step.made + 1)


def own_move(branch: model.Branch, step: ReviewStep, style: Style) -> str:
    if branch.move is None:
        return _("**You** stopped here.")
    if branch.card is None:
        return _("**You** drew.")
    return _("**You** played {card}.", card=card_in_sight(branch.card, step.sight, style))


def their_move(branch: model.Branch, step: ReviewStep, style: Style, name: str) -> str:
    if branch.move is None:
        return _("**{name}** stopped here.", name=escape(name))
    if branch.card is None:
        return _("**{name}** drew.", name=escape(name))
    card = card_in_sight(branch.card, step.sight, style)
    return _("**{name}** played {card}.", name=escape(name), card=card)


def _how_it_was_won(branch: model.Branch, move: int) -> str:
    if branch.cost:
        return ngettext(
            "That cost {count} point, but led to a win.",
            "That cost {count} points, but led to a win.",
            branch.cost,
            count=branch.cost,
        )
    if (slip := branch.costliest) and slip.number > move:
        return ngettext(
            "That led to a win, though move {move} cost {count} point.",
            "That led to a win, though move {move} cost {count} points.",
            slip.cost,
            count=slip.cost,
            move=slip.number,
        )
    return _("That led to a win.")


def what_came_of(branch: model.Branch, step: ReviewStep) -> str | None:
    move = step.made + 1
    if branch.move is None:
        return None
    if branch.cleared == PLACES:
        return _how_it_was_won(branch, move)
    if not step.can_win:
        return _("That led to {cards} of 28.", cards=branch.cleared)
    if branch.losing_move == move:
        return _("That move lost.")
    if branch.losing_move:
        return _("The losing move came later, at move {move}.", move=branch.losing_move)
    return _("The game ended while it could still be won.")


def company_line(company: model.Company) -> str:
    fields = {"reached": grouped(company.reached), "move": company.losing_move}
    same = grouped(company.same_move)
    if company.is_sample:
        return _(
            "At move {move}, **{same} of {reached}** sampled in your position did the same.",
            same=same,
            **fields,
        )
    if company.same_move == 1:
        return _(
            "At move {move}, of **{reached}** here in your position, only you did that.", **fields
        )
    return _(
        "At move {move}, **{same} of {reached}** here in your position did the same.",
        same=same,
        **fields,
    )


def _record(record: model.Record) -> str:
    # Translators: the player's dailies against one other player's.
    if record.tied:
        return _("{won} won, {lost} lost, {tied} tied", **vars(record))
    return _("{won} won, {lost} lost", won=record.won, lost=record.lost)


def record_line(record: model.Record) -> str:
    return _("Dailies against them: {record}", record=_record(record))


def rival_line(rival: model.Rival) -> str:
    return join_labels(f"⚔️ {escape(rival.name)} **{rival.score}**", _record(rival.record))


def refusal(error: Exception) -> str | None:
    match error:
        case model.NothingToCompare():
            return _(
                "You can compare a finished game of a challenge, a race, or a recent daily that "
                "counts on this server."
            )
        case model.NobodyElseYet():
            return _("Nobody else here has finished yet.")
        case model.NotAFinisher():
            return _("Pick someone else who has finished, and whose result shows here.")
    return None


COMPARE = Action("compare", "game", private_reply=True)
CHOOSE = Action("comparewith", "game")  # a menu
CHOOSE_MEMBER = Action("comparemember", "game")  # a menu
BACK = Action("compareagain", "game", "player")
ANSWER = Action("compareanswer", "game", "player", guard_double_tap=True)
REMOVE_RIVAL = Action("norival", "game", "player")
THEIR_GAME = Action("theirs", "game", "player", "step", "which button")
_OPENING_BUTTON = 4  # after the arrows


def compare_button(game: int) -> Button:
    return Button(_("Compare"), COMPARE(game))


def _menus(found: model.Comparison) -> list[Sequence[Control]]:
    game = found.board.game
    names = told_apart({each.player: each.name for each in found.nearest})
    options = {
        str(each.player): join_labels(str(each.score), names[each.player]) for each in found.nearest
    }
    prompt = _("Pick someone to be your rival") if found.picks_rival else _("Pick a player")
    # Nothing is shown as chosen, so that whoever it opened on can be picked too, as a rival.
    rows: list[Sequence[Control]] = [
        [Menu(custom_id=CHOOSE(game), options=options, chosen="", prompt=prompt)]
    ]
    if found.has_more:
        rows.append([Picker(custom_id=CHOOSE_MEMBER(game), of="members", prompt=_("Anyone else"))])
    return rows


def _about_others(found: model.Comparison) -> list[str]:
    lines = []
    if found.company and found.company.reached > 1:
        lines.append(company_line(found.company))
    if found.record and found.record.dailies:
        lines.append(record_line(found.record))
    return lines


def _about_rival(found: model.Comparison) -> str | None:
    if found.rival is None:
        return None
    return _("⚔️ {name} is your rival, shown on your daily.", name=plain(found.rival))


def _parted(found: model.Comparison, table: model.PartedTable, style: Style) -> Commentary:
    step = table.step
    own = table.parting.own
    theirs = table.parting.theirs

    def line(mark: str, move: str, branch: model.Branch) -> str:
        """The mark is the picture's, so it needs no legend."""
        is_marked = STYLES[style].has_picture and branch.move is not None
        return " ".join(
            filter(None, [mark if is_marked else None, move, what_came_of(branch, step)])
        )

    lines = [
        where_they_parted(step),
        line("🔵", own_move(own, step, style), own),
        line("🔶", their_move(theirs, step, style, found.other.name), theirs),
    ]
    return Commentary(
        lines=lines, marks=Marks(blameless=own.move, theirs=theirs.move), has_legend=False
    )


def comparison(screens: BoardScreens, viewer: Viewer, found: model.Comparison) -> Message:
    style = viewer.style_for_advice(found.board.style)
    game = found.board.game
    other = found.other.player
    you = _("You")
    scores = join_labels(
        f"{you} **{found.board.sight.score}**",
        f"{escape(found.other.name)} **{found.other.score}**",
    )
    remove = [Button(_("Remove rival"), REMOVE_RIVAL(game, other))] if found.rival else []
    made = 0
    match found.moves:
        case Question() as question:
            answer = Answer(custom_id=ANSWER(game, other), says=_("**Answer** shows their moves."))
            lost = where_it_was_lost(question, found.board.style)
            page = embed(_("Compare"), [scores, lost, *_about_others(found), answer.cost()])
            page.set_footer(text=_about_rival(found))
            chance, answering = answer.rows(question.board.game)
            return Message(embed=page, rows=[*_menus(found), chance + remove, answering])
        case model.PartedTable() as table:
            made = table.step.made
            said = _parted(found, table, style)
            said = replace(said, lines=[scores, *said.lines, *_about_others(found)])
            message = step_message(screens, _("Compare"), table.step, said, style)
        case None:
            same = _("You made exactly the same moves.")
            message = Message(embed=embed(_("Compare"), [scores, same, *_about_others(found)]))
    assert message.embed
    footer = join_labels(message.embed.footer.text, _about_rival(found))
    message.embed.set_footer(text=footer or None)
    press = THEIR_GAME(game, other, made, _OPENING_BUTTON)
    last = [Button(_("Their game"), press, style=ButtonStyle.primary), *remove]
    return replace(message, rows=[*_menus(found), last])


def their_game(screens: BoardScreens, viewer: Viewer, found: model.TheirStep) -> Message:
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
            lines=[whose, next_move(step, style)], marks=marks, has_legend=bool(marks.run)
        )
    press = partial(THEIR_GAME, found.board.game, found.other.player)
    moving = arrows(found.stops, step.made, found.board.style, press)
    _first, _back, forward, _last = moving
    rows = [moving, [Button(_("Compare"), BACK(found.board.game, found.other.player))]]
    message = step_message(screens, _("Their game"), step, said, style)
    return replace(message, rows=with_one_blue(rows, forward if forward.enabled else None))
