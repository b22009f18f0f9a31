"""What is said of two games. Each sentence is exactly so, and none names a card."""

from bot.engine.deals import STOCK
from bot.features.compare import model
from bot.features.compare.model import Company, Comparison, Course, Record, Rival
from bot.game.views.terms import join_labels
from bot.text.formats import in_order
from bot.text.language import _, grouped
from bot.text.names import escape

_DRAWS_LISTED = range(5, STOCK, 5)


def _were_level(own: Course, theirs: Course, losing_move: int) -> bool:
    """Whether the two lines are one, as they are shown, from the start to just before that move."""
    return losing_move > 1 and own.points[:losing_move] == theirs.points[:losing_move]


def _when_one_lost_first(own: Course, theirs: Course) -> str | None:
    """None unless one made a losing move, and the other made as many moves that were sound."""
    if (move := own.losing_move) and (theirs.won or theirs.sound_moves >= move):
        if _were_level(own, theirs, move):
            return _(
                "You were level until move {move}. There they kept the win, and you lost it.",
                move=move,
            )
        if theirs.won:
            return _("You lost the win at move {move}. They kept it to the end.", move=move)
        return _("You lost the win at move {move}. They kept it for longer.", move=move)
    if (move := theirs.losing_move) and (own.won or own.sound_moves >= move):
        if _were_level(own, theirs, move):
            return _(
                "You were level until move {move}. There you kept the win, and they lost it.",
                move=move,
            )
        if own.won:
            return _("They lost the win at move {move}. You kept it to the end.", move=move)
        return _("They lost the win at move {move}. You kept it for longer.", move=move)
    return None


def _when_both_won(own: Course, theirs: Course) -> str:
    if own.end.drawn != theirs.end.drawn:
        return _(
            "You both won. Stock cards left: you {own}, they {theirs}.",
            own=STOCK - own.end.drawn,
            theirs=STOCK - theirs.end.drawn,
        )
    if own.score == theirs.score:
        return _("You both won, by different moves and with the same score.")
    return _("You both won after as many draws, so the runs made the difference.")


def summary(found: Comparison) -> str:
    own = found.own
    theirs = found.theirs
    if found.is_same_line:
        return _("You made exactly the same moves.")
    if found.board.unwinnable:
        return _("This deal could not be won.")
    if own.won and theirs.won:
        return _when_both_won(own, theirs)
    if own.losing_move and own.losing_move == theirs.losing_move:
        return _("You both lost the win at move {move}.", move=own.losing_move)
    if sentence := _when_one_lost_first(own, theirs):
        return sentence
    if own.won or own.losing_move:
        return _("Their game ended while it could still be won.")
    return _("Your game ended while it could still be won.")


def company_line(company: Company) -> str:
    fields = {"same": grouped(company.same_move), "reached": grouped(company.reached)}
    if company.is_sample:
        return _(
            "In a sample, **{same} of the {reached}** who reached this position "
            "made the same move.",
            **fields,
        )
    if company.same_move == 1:
        return _(
            "Of the **{reached}** here who reached this position, only you made that move.",
            reached=fields["reached"],
        )
    return _(
        "**{same} of the {reached}** here who reached this position made the same move.", **fields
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


def _cleared_by_draw(course: Course) -> str:
    """A line that is cut short gives only the draws that it reaches."""
    first_at = {point.drawn: point.cleared for point in reversed(course.points)}
    counts = [str(first_at[drawn]) for drawn in _DRAWS_LISTED if drawn in first_at]
    return in_order([*counts, *([] if course.is_whole else ["…"]), str(course.end.cleared)])


def courses_in_words(found: Comparison, their_name: str) -> list[str]:
    """All that the picture shows, for the styles that have none."""
    lines = [_("Cards cleared by every fifth draw, and at the end:")]
    for who, course in ((_("You"), found.own), (their_name, found.theirs)):
        lost = course.lost_at is not None and _("lost at move {move}", move=course.losing_move)
        lines.append(join_labels(f"{who}: {_cleared_by_draw(course)}", lost))
    return lines


def refusal(error: Exception) -> str | None:
    match error:
        case model.NothingToCompare():
            return _(
                "You can compare a challenge, a finished race, or a recent daily that counts on "
                "this server."
            )
        case model.NobodyElseYet():
            return _("Nobody else here has finished yet.")
        case model.NotAFinisher():
            return _("Pick someone else who has finished, and whose result shows here.")
    return None
