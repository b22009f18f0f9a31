"""The buttons that lead to a puzzle, and those on it."""

from bot.platform.discord.custom_ids import Action

_ATTEMPT = ("puzzle", "game", "revision")

PUZZLE = Action("puzzle", private_reply=True)
NUMBERED = Action("puzzleno", "puzzle", private_reply=True)
NEXT = Action("puzzlenext")
MISTAKES = Action("mistakes")
# It gives up the lost game's count of rescues.
ANSWER_WITH_MISTAKE = Action("mistake", "game", guard_double_tap=True)
SKIP = Action("skipmistake", "game")
PRACTISE = Action("practise", "idea", private_reply=True)
PRACTISE_NEXT = Action("practisenext", "idea")
MOVE = Action("puzzlemove", *_ATTEMPT, "move", is_move=True)
HINT = Action("puzzlehint", *_ATTEMPT, guard_double_tap=True)
SECOND_CHANCE = Action("puzzlechance", *_ATTEMPT)
ANSWER = Action("answer", *_ATTEMPT, "moves made", "which button")
SHARE = Action("puzzleshare", "puzzle", guard_double_tap=True)
