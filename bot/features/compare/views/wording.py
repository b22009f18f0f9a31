"""What is said of two games. Each sentence is exactly so."""

from bot.engine.pyramid import PLACES
from bot.features.coach.model import ReviewStep
from bot.features.compare import model
from bot.features.compare.model import Branch, Company, Record, Rival
from bot.game.model import Style
from bot.game.views.styles import card_in_sight
from bot.game.views.terms import join_labels
from bot.text.language import _, grouped, ngettext
from bot.text.names import escape


def where_they_parted(step: ReviewStep) -> str:
    if step.can_win:
        return _("Your games parted at **move {move}**.", move=step.made + 1)
    return _("Your games parted at **move {move}**, with no win left.", move=step.made + 1)


def own_move(branch: Branch, step: ReviewStep, style: Style) -> str:
    if branch.move is None:
        return _("**You** stopped here.")
    if branch.card is None:
        return _("**You** drew.")
    return _("**You** played {card}.", card=card_in_sight(branch.card, step.sight, style))


def their_move(branch: Branch, step: ReviewStep, style: Style, name: str) -> str:
    if branch.move is None:
        return _("**{name}** stopped here.", name=escape(name))
    if branch.card is None:
        return _("**{name}** drew.", name=escape(name))
    card = card_in_sight(branch.card, step.sight, style)
    return _("**{name}** played {card}.", name=escape(name), card=card)


def _how_it_was_won(branch: Branch, move: int) -> str:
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


def what_came_of(branch: Branch, step: ReviewStep) -> str | None:
    move = step.made + 1
    if branch.move is None:
        return None
    if branch.cleared == PLACES:
        return _how_it_was_won(branch, move)
    if not step.can_win:
        return _("That led to {cards} of 28.", cards=branch.cleared)
    if branch.losing_move == move:
        return _("That lost the game.")
    if branch.losing_move:
        return _("The losing move came later, at move {move}.", move=branch.losing_move)
    return _("The game ended while it could still be won.")


def company_line(company: Company) -> str:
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


def _record(record: Record) -> str:
    # Translators: the player's dailies against one other player's.
    if record.tied:
        return _("{won} won, {lost} lost, {tied} tied", **vars(record))
    return _("{won} won, {lost} lost", won=record.won, lost=record.lost)


def record_line(record: Record) -> str:
    return _("Dailies against them: {record}", record=_record(record))


def rival_line(rival: Rival) -> str:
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
