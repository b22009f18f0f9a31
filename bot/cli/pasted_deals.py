"""Finding the deals in arguments and standard input, as people paste them or we print them."""

import codecs
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import PLACES
from bot.engine.reading import looks_like_cards, read_deal, words
from bot.errors import Unreadable
from bot.text.decoding import encoding_of, is_garbled

LONGEST_LINE = 4000
_MOST_OF_A_DEAL = 80  # characters, of the 104 that 52 cards take
_PARTS = {"pyramid": PLACES, "pile": 1, "stock": STOCK}
_LABELS = {name: name for name in _PARTS} | {"tableau": "pyramid", "waste": "pile"}
_HEADING = re.compile(r"(Deal #[0-9]+|Your deal)(, with wrap)?")
_REPORT = re.compile(r"(Verdict|Difficulty|Best score|Best line)  ")


@dataclass(frozen=True, kw_only=True)
class PastedDeal:
    """The text of one deal, and which argument or line it began on."""

    where: str
    text: str
    wrap: bool = False  # whether its heading says "with wrap"
    fault: str | None = None

    def read(self) -> tuple[int | None, Deal]:
        if is_garbled(self.text):
            raise Unreadable("That is not UTF-8 text. Save the file as UTF-8.")
        found = read_deal(self.text)
        if self.fault:
            raise Unreadable(self.fault)
        return found


def _input_lines() -> Iterator[str]:
    """The lines of standard input, each as soon as it arrives."""
    if sys.stdin is None:
        return
    chunks = iter(sys.stdin.buffer.read1, b"")  # type: ignore[union-attr]
    first = next(chunks, b"")
    rest = ""
    for text in codecs.iterdecode(chain([first], chunks), encoding_of(first), "replace"):
        # A CR at the very end may be half of a CRLF.
        *lines, rest = re.split(r"\r\n|\n|\r(?!$)", rest + text)
        for line in lines:
            yield line[: LONGEST_LINE + 1]
        if len(rest) > LONGEST_LINE:
            raise Unreadable(f"A line of standard input is over {LONGEST_LINE:,} characters long.")
    yield rest


def _pieces(arguments: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each argument or line, with where it came from, leaving out what `solve` says of a deal."""
    for index, argument in enumerate(arguments, 1):
        if argument != "-":
            yield f"Argument {index}", argument
            continue
        in_report = False
        for number, line in enumerate(_input_lines(), 1):
            if len(line) > LONGEST_LINE:
                raise Unreadable(f"Line {number} is over {LONGEST_LINE:,} characters long.")
            in_report = bool(_REPORT.match(line)) or (in_report and line.startswith(" " * 12))
            if words(line) and not in_report:
                yield f"Line {number}", line


def _label(word: str) -> str | None:
    return _LABELS.get(word.lower())


@dataclass
class _PartialDeal:
    """A deal that comes in parts: as unquoted arguments, or a pasted pyramid's rows."""

    where: str
    wrap: bool
    parts: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in _PARTS})
    filling: str = "pyramid"

    def add(self, new: list[str]) -> None:
        for word in new:
            if label := _label(word):
                self.filling = label
            else:
                self.parts[self.filling].append(word)

    def size(self) -> int:
        return sum(map(len, self.parts.values()))

    def whole(self) -> PastedDeal:
        """The finished deal. Labelled parts may come in any order, so each must be its own size."""
        wrong = [
            f"The {name} takes {_PARTS[name]}, and this has {len(cards)}."
            for name, cards in self.parts.items()
            if self.parts["pile"] and self.parts["stock"] and len(cards) != _PARTS[name]
        ]
        text = " ".join(chain(*self.parts.values()))
        return PastedDeal(
            where=self.where, text=text, wrap=self.wrap, fault=" ".join(wrong) or None
        )


def _from_json(where: str, text: str) -> PastedDeal:
    """A line that `solve --json` printed. Any other is passed on, to be refused."""
    try:
        printed = json.loads(text.lstrip("\ufeff"))
        deal = str(printed["deal"]) if printed.get("deal") else " ".join(printed["cards"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return PastedDeal(where=where, text=text)
    return PastedDeal(where=where, text=deal, wrap=printed.get("wrap") is True)


def _joined(pieces: Iterable[tuple[str, str]]) -> Iterator[PastedDeal]:
    """Join the pieces that are parts of one deal."""
    partial_deal: _PartialDeal | None = None
    wrap = False
    for where, text in pieces:
        if partial_deal is None and text.lstrip("\ufeff ").startswith("{"):
            yield _from_json(where, text)
            continue
        parts = words(re.sub("[:=]", " ", text))
        # Amid cards, a short unreadable word is a mistyped card and not a deal of its own.
        mistyped = partial_deal is not None and len(text.strip()) <= 3
        few_cards = looks_like_cards(text) and len("".join(parts)) < _MOST_OF_A_DEAL
        if mistyped or few_cards or any(map(_label, parts)):
            partial_deal = partial_deal or _PartialDeal(where, wrap)
            partial_deal.add(parts)
            if partial_deal.size() >= PLACES + 1 + STOCK:
                yield partial_deal.whole()
                partial_deal = None
                wrap = False
            continue
        if partial_deal:
            yield partial_deal.whole()
            partial_deal = None
        heading = _HEADING.fullmatch(text.strip())
        wrap = bool(heading and heading[2])
        if not heading or heading[1].startswith("Deal"):
            yield PastedDeal(where=where, text=heading[1] if heading else text, wrap=wrap)
    if partial_deal:
        yield partial_deal.whole()


def pasted_deals(arguments: Iterable[str]) -> Iterator[PastedDeal]:
    """Each deal in the arguments. A heading and that deal's cards under it count as one."""
    under_heading = ""
    for pasted in _joined(_pieces(arguments)):
        if pasted.text != under_heading or not under_heading:
            yield pasted
        heading = re.fullmatch(r"Deal #([0-9]{1,16})", pasted.text)
        under_heading = " ".join(Deal.numbered(int(heading[1])).cards) if heading else ""
