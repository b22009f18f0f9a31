"""Time zones, as people type them. Nothing is offered for merely being spelt alike."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED, places

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?")


@dataclass(eq=False)
class UnknownZone(Unreadable):
    """The text names no time zone, or could name several."""

    choices: list[str]  # empty unless it could be several


def zone_label(zone: str) -> str:
    """A zone as people write it, and as `read_zone` reads it. tzdata's Etc signs are reversed."""
    if not zone.startswith("Etc/GMT"):
        return zone
    return "UTC" + zone.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))


def _at_offset(sign: str, hours: int, minutes: int) -> list[str]:
    ahead = timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1)
    if not minutes and timedelta(hours=-12) <= ahead <= timedelta(hours=14):
        return [f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"]
    sizes = Counter({z: n for z, n in places.populations().items() if ahead in places.offsets(z)})
    return places.distinct(sizes)


def _exactly(text: str) -> list[str]:
    """The zones that text means if it is a zone's own name, an offset or an abbreviation."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().strip("`\"' ()").split())
    if offset := _OFFSET.fullmatch(re.sub("[−–]", "-", tidy)):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    if (name := places.plain(text)) in places.zones():
        return [places.zones()[name]]
    return [] if name in places.place_names() else places.abbreviations().get(name, [])


def matching_zones(text: str) -> list[str]:
    """Zones to pick from while typing, the likeliest first."""
    text = text[:LONGEST_TYPED]
    typed = places.plain(text)
    names = places.place_names()
    if exact := _exactly(text) or places.named(text):
        return exact
    begun = {zone for name, zones in names.items() if name.startswith(typed) for zone in zones}
    begun |= {zone for name, zone in places.zones().items() if name.startswith(typed)}
    return sorted(begun, key=lambda zone: (-places.populations()[zone], zone))


def read_zone(text: str) -> str:
    text = text[:LONGEST_TYPED]
    found = _exactly(text) or places.named(text)
    if len(found) != 1:
        raise UnknownZone(found)
    return found[0]
