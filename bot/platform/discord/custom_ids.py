"""Custom ids: ``e:ACTION:NUMBER…:CHECKSUM``. Posted messages hold them for ever.

An action's name and numbers may never change. An id never holds a deal, and never grants a
right: the checksum catches an altered id, and the services check who is pressing.
"""

import re
from zlib import crc32

from bot.errors import Unreadable


class Action:
    """What a button does. Call it with its numbers for a custom id.

    A weighty one posts, deletes, gives up, rewinds, takes help or spends a try, so it must never
    appear under a finger that has just tapped something else. One that `opens` always answers with
    a new private message. A `move` never waits behind anything else.
    """

    def __init__(
        self,
        name: str,
        *numbers: str,
        weighty: bool = False,
        opens: bool = False,
        move: bool = False,
    ) -> None:
        self.name, self.numbers = name, numbers
        self.weighty, self.opens, self.move = weighty, opens, move
        self._template = f"e:{name}" + ":%d" * len(numbers)

    def __call__(self, *numbers: int) -> str:
        body = self._template % numbers
        return f"{body}:{crc32(body.encode()):08x}"


class UnknownButton(Unreadable):
    pass


_ID = re.compile(r"(e:([a-z]+)((?::[0-9]{1,19})*)):([0-9a-f]{8})")


def parse(text: str) -> tuple[str, list[int]]:
    match = _ID.fullmatch(text)
    if not match or crc32(match[1].encode()) != int(match[4], 16):
        raise UnknownButton
    return match[2], [int(number) for number in match[3].split(":")[1:]]
