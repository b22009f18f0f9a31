from bot.platform.discord.custom_ids import Action

_AT = ("puzzle", "game", "revision")

PUZZLE = Action("puzzle", opens=True)
NUMBERED = Action("puzzleno", "puzzle", opens=True)
NEXT = Action("puzzlenext")
MISTAKES = Action("mistakes")
MOVE = Action("puzzlemove", *_AT, "move", move=True)
HINT = Action("puzzlehint", *_AT, weighty=True)
RETRY = Action("puzzleretry", *_AT)
ANSWER = Action("answer", *_AT, "moves made", "which button")
SHARE = Action("puzzleshare", "puzzle", weighty=True)
