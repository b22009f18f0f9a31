"""Ways to play whole games without Discord."""

from bot.engine.grading import Difficulty, best_score
from bot.engine.hints import face_down_hint
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.features.daily import store as daily_store
from bot.features.daily.model import Daily
from bot.game.model import Player
from tests.support.lines import NORMAL, best_line, losing_line

# As large as real Discord ids, which overflow a 32-bit column.
SERVER, OTHER_SERVER = 1_400_000_000_000_000_001, 1_400_000_000_000_000_002


def player(number, server=SERVER):
    return Player(id=1_300_000_000_000_000_000 + number, name=f"p{number}", server=server)


ALICE, BOB = player(1), player(2)


def line_by_hints(deal):
    position, line = Position.start(deal, False), ""
    while not position.over:
        move = face_down_hint(see(position, Mode.FACE_DOWN)).move
        position, line = position.after(move), line + str(move)
    return line


def cleared_by_hints(deal):
    return 28 - CARDS_LEFT[Position.start(deal, False).replay(line_by_hints(deal)).shape]


async def play(services, who, board, line):
    await services.draw_by_hand(who)
    for move in line:
        board = await services.play.move(who, board.game, board.revision, int(move))
    return board


async def give_up(services, who, board):
    return await services.play.give_up(who, board.game, board.revision)


async def plain_deal(db, day, deal=NORMAL):
    """A known deal for that date: it spares a search, and gives known scores."""
    rules = {"mode": Mode.FACE_UP, "difficulty": Difficulty.NORMAL}
    await daily_store.add(db, Daily(day=day, deal=deal, best=best_score(deal, False), **rules))


async def play_daily(services, db, who, result="give up"):
    board = await services.daily(who)
    if result == "give up":
        return await give_up(services, who, board)
    line = {"win": best_line, "lose": losing_line}[result](
        (await daily_store.load(db, board.day)).deal
    )
    return await play(services, who, board, line)
