"""Custom ids: ``e:ACTION:NUMBER…:CHECKSUM``. Posted boards hold them for ever.

An action's name and numbers may never change. An id never holds a deal, and never grants a
right: the checksum catches an altered id, and the services check who is pressing.
"""

import re
from enum import StrEnum
from zlib import crc32

from bot.errors import Unreadable


class Action(StrEnum):
    MOVE = "move"  # game, revision, move
    UNDO = "undo"  # game, revision, moves to keep
    BACK = "back"  # the same, from a hint
    HINT = "hint"  # game, revision
    ASK_GIVE_UP = "ask"  # game, revision
    GIVE_UP = "quit"  # game, revision
    KEEP_PLAYING = "keep"  # game, revision
    NEW_GAME = "new"  # game
    SAME_DEAL = "same"  # game
    REVIEW = "review"  # game, revision
    STEP = "step"  # game, revision, on the best line, step, which button
    RETRY = "retry"  # game, revision, on the best line, step
    DAILY = "daily"
    SHARE = "share"  # game
    CHALLENGE = "dare"  # game, revision
    ACCEPT = "accept"  # challenge
    SCORES = "scores"  # challenge
    STANDINGS = "standings"
    PERIOD = "period"  # a menu
    PAGE = "page"  # period, page
    STYLE = "style"  # index
    EXPORT = "export"
    ASK_DELETE = "askdelete"
    DELETE = "delete"
    SETTINGS = "settings"


class UnknownButton(Unreadable):
    def __init__(self) -> None:
        super().__init__("I don't know that button. `/escalator` brings back your game.")


_ID = re.compile(r"(e:([a-z]+)((?::[0-9]{1,19})*)):([0-9a-f]{8})")


def custom_id(action: Action, *numbers: int) -> str:
    body = f"e:{action}" + ":%d" * len(numbers) % numbers
    return f"{body}:{crc32(body.encode()):08x}"


def parse(text: str) -> tuple[str, list[int]]:
    match = _ID.fullmatch(text)
    if not match or crc32(match[1].encode()) != int(match[4], 16):
        raise UnknownButton
    return match[2], [int(number) for number in match[3].split(":")[1:]]
