"""Every name for a time zone that we know: from tzdata, CLDR and GeoNames' larger cities."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

MOST_CHOICES = 5
# A namesake this many times smaller than another is not what anyone means.
_DWARFED = 3
_SEASONS = [datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7)]


def plain(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.sub(r"[_,.'’`\"-]", " ", "".join(letters).casefold()).split())


@cache
def offsets(zone: str) -> tuple[timedelta | None, ...]:
    """In January and in July."""
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in _SEASONS)


@cache
def zones() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text("ascii").split()
    # EST ignores summer time and Etc/GMT+5 is five hours behind: few who type those mean them.
    places = [name for name in names if "/" in name and not name.startswith("Etc/")]
    return {plain(name): name for name in ["UTC", *sorted(places)]}


@cache
def _cities() -> list[tuple[str, str, str, int]]:
    """Name, country, zone, and thousands of people."""
    lines = (files(__package__) / "cities.tsv").read_text("utf-8").splitlines()
    return [(n, c, zone, int(size)) for n, c, zone, size in (line.split("\t") for line in lines)]


@cache
def populations() -> Counter[str]:
    people: Counter[str] = Counter()
    for _, _, zone, size in _cities():
        people[zone] += size
    return people


def distinct(weighed: Counter[str]) -> list[str]:
    """The largest first, and only one of those that keep the same time all year."""
    by_clock: dict[object, str] = {}
    for zone, _ in weighed.most_common():
        by_clock.setdefault(offsets(zone), zone)
    return list(by_clock.values())[:MOST_CHOICES]


def _typical(candidates: Iterable[str]) -> str:
    """Whoever says "Eastern" or "EET" mostly means where clocks change, and Europe before Egypt."""
    return max(
        candidates, key=lambda z: (len(set(offsets(z))), z.startswith("Europe/"), populations()[z])
    )


@cache
def abbreviations() -> dict[str, list[str]]:
    """Such as CET and IST, and CLDR's names, such as PT and Eastern Time."""
    users: dict[str, dict[object, list[str]]] = defaultdict(lambda: defaultdict(list))
    regions: dict[str, list[str]] = defaultdict(list)
    for zone in populations():
        known_as = get_global("zone_aliases").get(zone, zone)
        regions[get_global("meta_zones").get(known_as, "")].append(zone)
        for local in (moment.astimezone(ZoneInfo(zone)) for moment in _SEASONS):
            if (name := local.tzname() or "").isalpha():
                users[name.lower()][local.utcoffset()].append(zone)
    found = {
        name: sorted(map(_typical, groups.values()), key=lambda zone: -populations()[zone])
        for name, groups in users.items()
    }
    for region, forms in Locale("en").meta_zones.items():
        if region in regions:
            zone = _typical(regions[region])
            for name in {plain(name) for form in forms.values() for name in form.values()}:
                size = _DWARFED * populations()[zone]
                found[name] = [zone, *(z for z in found.get(name, []) if populations()[z] > size)]
            found.setdefault(
                plain(forms["long"].get("generic", region)).removesuffix(" time"), [zone]
            )
    return found | {name: ["UTC"] for name in ("gmt", "etc/utc", "etc/gmt", "z")}


@cache
def place_names() -> dict[str, list[str]]:
    cities: dict[str, Counter[str]] = defaultdict(Counter)
    countries: dict[str, Counter[str]] = defaultdict(Counter)
    territories = Locale("en").territories
    for name, country, zone, size in _cities():
        for known_as in (name, f"{name} {territories.get(country, country)}"):
            cities[plain(known_as)][zone] = max(cities[plain(known_as)][zone], size)
        countries[plain(territories.get(country, country))][zone] += size
    found = {}
    for name, namesakes in cities.items():
        least = max(namesakes.values()) / _DWARFED
        found[name] = distinct(Counter({z: size for z, size in namesakes.items() if size >= least}))
    found |= {name: distinct(weighed) for name, weighed in countries.items()}
    for short, country in (("uk", "GB"), ("us", "US"), ("usa", "US")):
        found[short] = found[plain(territories[country])]
    return found | {name.rpartition("/")[2]: [zone] for name, zone in zones().items()}
