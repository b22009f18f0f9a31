"""Time zones, as people type them."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED


@dataclass(eq=False)
class UnknownZone(Unreadable):
    nearest: str | None


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text("ascii").split()
    # EST ignores summer time and Etc/GMT+5 is five hours behind: few who type those mean them.
    places = [name for name in names if "/" in name and not name.startswith("Etc/")]
    return {_plain(name): name for name in ["UTC", *sorted(places)]}


def matching_zones(text: str) -> list[str]:
    wanted = _plain(text)
    return [name for plain, name in _zones().items() if wanted in plain]


def read_zone(text: str) -> str:
    zones, text = _zones(), _plain(text)[:LONGEST_TYPED]
    cities = {plain.rpartition("/")[2]: name for plain, name in zones.items()}
    known = {"gmt": "UTC", "etc/utc": "UTC"} | cities | zones
    if text in known:
        return known[text]
    near = get_close_matches(text, known, n=1, cutoff=0.75) if text[:3] != "utc" else []
    raise UnknownZone(known[near[0]] if near else None)
