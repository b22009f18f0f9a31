"""Deal numbers and cards, as people type and paste them."""

import re
import unicodedata
from collections import Counter

from bot.engine.cards import DECK, Card
from bot.engine.deals import LAST_DEAL, Deal
from bot.errors import Unreadable

_NUMBER = re.compile(
    r"(?:deal)?[\s:]*+#?\s*+(\d+|\d{1,3}([,.'’_ ])\d{3}(?:\2\d{3})*)",
    re.IGNORECASE | re.ASCII,
)
# What our languages write for "number", once it is in its NFKC form, in which № and nº are "no".
_SIGN = re.compile(
    r"(?:(?<![^\W\d])(?:n\.? ?[o°]|nro?|n[uú]m|n[uú]m[eé]ro|nummer|number|numara|номер)|第)"
    r"[.: ]*+#? *+(?P<after>[0-9][0-9,.'’_ ]*+)[番号回問]?"
    r"|(?P<before>[0-9][0-9,.]*+) ?(?:番|号|numara(?:lı)?)",
    re.IGNORECASE,
)
_CARD = re.compile(r"(10|[A2-9TJQK])([CDHS])")
_SUITS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
_SEPARATORS = re.compile(r"""```[a-z]+$|[\s,;|*\[\]"'`“”‘’]+""")


def _tidy(text: str) -> str:
    """Drop the invisible characters in a paste: byte-order marks, direction marks, selectors."""
    # Full-width forms and odd spaces become ASCII, but 2² must not become 22.
    text = "".join(
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def with_hash_sign(text: str) -> str:
    """Rewrite a number such as "Nr. 63", "n°63" or "63番" as "#63"."""
    return _SIGN.sub(lambda found: f"#{found['after'] or found['before']}", _tidy(text))


def read_number(text: str) -> int:
    """Read a deal number. Its errors never quote `text`, so they are safe to post anywhere."""
    match = _NUMBER.fullmatch(with_hash_sign(text).strip(" \t\r\n`*\"'“”‘’,;").removesuffix("."))
    if not match:
        raise Unreadable("That is not a deal number. Use a whole number, such as 1035 or #1,035.")
    digits = re.sub(r"\D", "", match[1]).lstrip("0")
    if not digits or len(digits) > len(str(LAST_DEAL)) or int(digits) > LAST_DEAL:
        raise Unreadable(f"Deal numbers run from 1 to {LAST_DEAL:,}.", limit=LAST_DEAL)
    return int(digits)


def words(text: str) -> list[str]:
    """Split pasted text at spaces, punctuation and markdown."""
    return [word for word in _SEPARATORS.split(re.sub(r" (?=[♠-♧])", "", _tidy(text))) if word]


def looks_like_cards(text: str) -> bool:
    """Whether any word of the text begins with a card."""
    return any(_CARD.match(word.upper().translate(_SUITS)) for word in words(text))


def read_cards(text: str) -> Deal:
    """Read 52 different cards, or raise Unreadable with what is wrong."""
    cards: list[Card] = []
    for word in words(text):
        plain = word.upper().translate(_SUITS)
        if _CARD.sub("", plain):
            raise Unreadable(
                f"Card {len(cards) + 1}, {word[:20]!r}, is unreadable. "
                "Write the rank and then the suit, such as TH, 10h or 10♥."
            )
        cards += [rank.replace("10", "T") + suit for rank, suit in _CARD.findall(plain)]
    counts = Counter(cards)
    faults = {
        "Duplicate": [card for card in DECK if counts[card] > 1],
        "Missing": [card for card in DECK if not counts[card]],
    }
    if any(faults.values()):
        named = " ".join(f"{fault}: {' '.join(which)}." for fault, which in faults.items() if which)
        raise Unreadable(f"A deal is 52 different cards, and this has {len(counts)}. {named}")
    return Deal(tuple(cards))


def read_deal(text: str) -> tuple[int | None, Deal]:
    """Read a deal number or 52 cards, and return the number, if there was one, and the deal."""
    if looks_like_cards(text):
        return None, read_cards(text)
    number = read_number(text)
    return number, Deal.numbered(number)
