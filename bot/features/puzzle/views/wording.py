"""The names of puzzles and their ideas, and this feature's refusals."""

from bot.features.puzzle import model
from bot.features.puzzle.model import Idea
from bot.text.language import N_, _, grouped

IDEAS = {
    Idea.PASS: N_("pass up a play"),
    Idea.TWINS: N_("pick the right card of a pair"),
    Idea.SAVE: N_("save a card for an Ace or King"),
    Idea.RUN: N_("one long run"),
}
EXPLANATIONS = {
    Idea.PASS: N_("Sometimes you must draw although a card plays, to keep that card for later."),
    Idea.TWINS: N_("When two cards of one rank play, look at what each would uncover."),
    Idea.SAVE: N_("An Ace plays only on a 2 and a King only on a Queen, so save those for them."),
    Idea.RUN: N_("Plan the order of your cards, so that one run takes seven or more."),
}


def puzzle_title(number: int) -> str:
    return _("Puzzle #{number}", number=number)


def refusal(error: Exception) -> str | None:
    match error:
        case model.NoSuchPuzzle(last):
            return _(
                "That is not a puzzle's number. They run from 1 to {last}.", last=grouped(last)
            )
        case model.NumberAndIdea():
            return _("Give either `number` or `idea`, and not both.")
        case model.PuzzleGone():
            return _("You do not have that puzzle open. `/escalator-puzzle` deals one.")
        case model.NoMistakes():
            return _(
                "No mistakes to put right. They come from face-up games that you could have won, "
                "once nobody is still competing on them."
            )
        case model.NoOtherMistake():
            return _("That is the only mistake left to put right.")
        case model.NotSolved():
            return _("Only a puzzle that you have solved can be shared.")
    return None
