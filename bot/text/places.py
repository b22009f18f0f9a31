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

MOST_CHOICES = 5
# Of two cities with one name, nobody means the one that is this many times smaller.
_MUCH_LARGER = 3
# The usual names that CLDR does not give.
_SHORT = {
    **dict.fromkeys(("us", "usa", "eeuu", "ee uu", "eua", "сша", "abd"), "US"),
    **dict.fromkeys(("uk", "england", "scotland", "wales"), "GB"),
    "turkey": "TR",
}
_SEASONS = [datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7)]


def plain(text: str) -> str:
    """Text without case, accents or punctuation, for comparing names."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(
        re.sub(r"[_,.'’`\"-]", " ", "".join(letters).casefold().replace("ı", "i")).split()
    )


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
    region: str  # its state or province
    state_code: str  # in the USA
    country: str
    zone: str
    thousands: int  # of people


@cache
def _cities() -> list[_City]:
    cities = []
    for line in (files(__package__) / "cities.tsv").read_text("utf-8").splitlines():
        name, region, state_code, country, zone, thousands = line.split("\t")
        cities.append(
            _City(
                name=name,
                region=region,
                state_code=state_code,
                country=country,
                zone=zone,
                thousands=int(thousands),
            )
        )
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


def likely_zones(namesakes: Counter[str]) -> list[str]:
    """The zones that a city's name can mean, given the size of its largest bearer in each."""
    least = max(namesakes.values(), default=0) / _MUCH_LARGER
    return distinct(Counter({zone: size for zone, size in namesakes.items() if size >= least}))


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
def _country_zones() -> dict[str, list[str]]:
    """The zones that each country can mean, by its code: those of its larger cities, if any."""
    people: dict[str, Counter[str]] = defaultdict(Counter)
    for city in _cities():
        people[city.country][city.zone] += city.thousands
    for country, in_country in get_global("territory_zones").items():
        people.setdefault(country, Counter(zone for zone in in_country if plain(zone) in zones()))
    return {country: distinct(sizes) for country, sizes in people.items() if sizes}


@cache
def _countries(language: str) -> dict[str, str]:
    """Each country's code, by its name in a language."""
    names = Locale.parse(language).territories
    return {plain(names[code]): code for code in _country_zones() if code in names}


@cache
def place_names() -> dict[str, list[str]]:
    """The zones that each city's or country's English name can mean."""
    cities: dict[str, Counter[str]] = defaultdict(Counter)
    for city in _cities():
        namesakes = cities[plain(city.name)]
        namesakes[city.zone] = max(namesakes[city.zone], city.thousands)
    found = {name: likely_zones(namesakes) for name, namesakes in cities.items()}
    found |= {name: _country_zones()[code] for name, code in (_countries("en") | _SHORT).items()}
    return found | {name.rpartition("/")[2]: [zone] for name, zone in zones().items()}


@cache
def _translated() -> dict[str, list[str]]:
    """The zones of countries, and of the cities that name zones, in our other languages."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    countries: dict[str, list[str]] = {}
    for language in catalogues.names():
        countries |= {name: _country_zones()[code] for name, code in _countries(language).items()}
        for zone, names in Locale.parse(language).time_zones.items():
            if "city" in names and plain(zone) in zones():
                found[plain(names["city"])][zone] = populations()[zone]
    return {name: distinct(sizes) for name, sizes in found.items()} | countries


def _by_other_name(name: str) -> list[str]:
    """Look among the cities' other names. They are many and seldom needed, so they stay on disk."""
    text = (files(__package__) / "city_names.tsv").read_text("utf-8")
    found = re.search(rf"\n{re.escape(name.removesuffix('市'))}\t(.*)", f"\n{text}")
    return found[1].split("\t") if found else []


@cache
def _cities_by_name() -> dict[str, list[_City]]:
    found = defaultdict(list)
    for city in _cities():
        for name in {plain(city.name), plain(city.name).removesuffix(" city")}:
            found[name].append(city)
    return dict(found)


def _country_named(name: str) -> str | None:
    tables = (_SHORT, *map(_countries, ["en", *catalogues.names()]))
    return next((table[name] for table in tables if name in table), None)


def _is_in(city: _City, where: str) -> bool:
    """Whether `where` is the city's state, its country, or the one and then the other."""
    for region in (plain(city.region), city.state_code.lower(), ""):
        if f"{where} ".startswith(f"{region} ".lstrip()):
            country = where.removeprefix(region).strip()
            if not country or city.country in (country.upper(), _country_named(country)):
                return True
    return False


def _with_state_or_country(text: str) -> list[str]:
    """The zones that a city can be in, if it is typed as in "Austin, Texas" or "Lyon FR"."""
    words = text.split()
    for length in range(len(words) - 1, 0, -1):
        name, where = " ".join(words[:length]), " ".join(words[length:])
        namesakes: Counter[str] = Counter()
        for city in _cities_by_name().get(name, ()):
            if _is_in(city, where):
                namesakes[city.zone] = max(namesakes[city.zone], city.thousands)
        if namesakes:
            return likely_zones(namesakes)
        if country := _country_named(where):
            in_country = {city.zone for city in _cities() if city.country == country}
            if found := [zone for zone in _alone(name) if zone in in_country]:
                return found
    return []


def _alone(name: str) -> list[str]:
    return place_names().get(name) or _translated().get(name) or _by_other_name(name)


def named(text: str) -> list[str]:
    """The zones that a place's name can mean."""
    name = plain(text)
    return _alone(name) or _with_state_or_country(name)
