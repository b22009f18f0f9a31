"""Every name for a time zone that we know: from tzdata, CLDR and GeoNames' larger cities."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.text import catalogues
from bot.text.us_states import CODES_BY_ZONE

MOST_CHOICES = 5
# Of two cities with one name, nobody means the one that is this many times smaller.
_MUCH_LARGER = 3
_SEASONS = [datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7)]


def plain(text: str) -> str:
    """Text without case, accents or punctuation, for comparing names."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.sub(r"[_,.'’`\"-]", " ", "".join(letters).casefold()).split())


@cache
def offsets(zone: str) -> tuple[timedelta | None, ...]:
    """A zone's offsets from UTC in January and in July."""
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in _SEASONS)


@cache
def zones() -> dict[str, str]:
    """The name of each time zone that is a place, by its `plain` form."""
    names = (files("tzdata") / "zones").read_text("ascii").split()
    # EST ignores summer time and Etc/GMT+5 is five hours behind: few who type those mean them.
    places = [name for name in names if "/" in name and not name.startswith("Etc/")]
    return {plain(name): name for name in ["UTC", *sorted(places)]}


@dataclass(frozen=True, kw_only=True, slots=True)
class _City:
    """One line of cities.tsv."""

    name: str
    country: str
    zone: str
    thousands: int  # of people


@cache
def _cities() -> list[_City]:
    cities = []
    for line in (files(__package__) / "cities.tsv").read_text("utf-8").splitlines():
        name, country, zone, thousands = line.split("\t")
        cities.append(_City(name=name, country=country, zone=zone, thousands=int(thousands)))
    return cities


@cache
def populations() -> Counter[str]:
    """How many thousand people live in the larger cities of each zone."""
    people: Counter[str] = Counter()
    for city in _cities():
        people[city.zone] += city.thousands
    return people


def distinct(people: Counter[str]) -> list[str]:
    """The most populous zones, with only one of any that keep the same time all year."""
    by_clock: dict[object, str] = {}
    for zone, _ in people.most_common():
        by_clock.setdefault(offsets(zone), zone)
    return list(by_clock.values())[:MOST_CHOICES]


def _typical(candidates: Iterable[str]) -> str:
    """The zone that a name such as Eastern or EET mostly means.

    That is one whose clocks change, then one in Europe, then the most populous.
    """
    return max(
        candidates, key=lambda z: (len(set(offsets(z))), z.startswith("Europe/"), populations()[z])
    )


@cache
def abbreviations() -> dict[str, list[str]]:
    """The zones that each name such as CET, IST, PT or Eastern Time can mean."""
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
                size = _MUCH_LARGER * populations()[zone]
                found[name] = [zone, *(z for z in found.get(name, []) if populations()[z] > size)]
            found.setdefault(
                plain(forms["long"].get("generic", region)).removesuffix(" time"), [zone]
            )
    return found | {name: ["UTC"] for name in ("gmt", "etc/utc", "etc/gmt", "z")}


@cache
def place_names() -> dict[str, list[str]]:
    """The zones that each city's or country's name can mean."""
    cities: dict[str, Counter[str]] = defaultdict(Counter)
    countries: dict[str, Counter[str]] = defaultdict(Counter)
    territories = Locale("en").territories
    for city in _cities():
        country = territories.get(city.country, city.country)
        for known_as in (city.name, f"{city.name} {country}"):
            namesakes = cities[plain(known_as)]
            namesakes[city.zone] = max(namesakes[city.zone], city.thousands)
        countries[plain(country)][city.zone] += city.thousands
    found = {}
    for name, namesakes in cities.items():
        least = max(namesakes.values()) / _MUCH_LARGER
        found[name] = distinct(Counter({z: size for z, size in namesakes.items() if size >= least}))
    found |= {name: distinct(people) for name, people in countries.items()}
    for short, country in (("uk", "GB"), ("us", "US"), ("usa", "US")):
        found[short] = found[plain(territories[country])]
    return found | {name.rpartition("/")[2]: [zone] for name, zone in zones().items()}


@cache
def translated_cities() -> dict[str, list[str]]:
    """The zones that each city's name can mean in our other languages, as CLDR has them."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for language in catalogues.names():
        for zone, names in Locale.parse(language).time_zones.items():
            if "city" in names and plain(zone) in zones():
                found[plain(names["city"])][zone] = populations()[zone]
    return {name: distinct(sizes) for name, sizes in found.items()}


def city_with_code(text: str) -> list[str]:
    """The zones that a city can be in, if the code of its US state or its country follows it."""
    name, _, code = plain(text).rpartition(" ")
    code = code.upper()
    clocks = [offsets(zone) for zone, states in CODES_BY_ZONE.items() if code in states.split()]
    found: Counter[str] = Counter()
    for city in _cities() if len(code) == 2 else ():
        in_state = city.country == "US" and offsets(city.zone) in clocks
        if (in_state or city.country == code) and plain(city.name) in (name, f"{name} city"):
            found[city.zone] += city.thousands
    return distinct(found)


def named(text: str) -> list[str]:
    """The zones that a place's name can mean."""
    name = plain(text)
    return place_names().get(name) or city_with_code(text) or translated_cities().get(name, [])
