"""The time zones that an admin is likely to be in, going by their Discord's language."""

from zlib import crc32

from babel import Locale

from bot.text.language import current_language

_BY_LOCALE = {
    "en-US": (
        "America/New_York America/Chicago America/Denver America/Los_Angeles "
        "Europe/London Australia/Sydney"
    ),
    "en-GB": (
        "Europe/London Europe/Berlin Asia/Kolkata Asia/Singapore Australia/Sydney Pacific/Auckland"
    ),
    "es-ES": "Europe/Madrid Atlantic/Canary America/Mexico_City America/Argentina/Buenos_Aires",
    "es-419": "America/Mexico_City America/Bogota America/Santiago America/Argentina/Buenos_Aires",
    "pt-BR": "America/Sao_Paulo America/Manaus Europe/Lisbon",
    "fr": "Europe/Paris America/Toronto Africa/Casablanca",
    "ru": "Europe/Moscow Europe/Samara Asia/Yekaterinburg Asia/Novosibirsk",
    "bg": "Europe/Sofia",
    "cs": "Europe/Prague",
    "da": "Europe/Copenhagen",
    "de": "Europe/Berlin",
    "el": "Europe/Athens",
    "fi": "Europe/Helsinki",
    "hi": "Asia/Kolkata",
    "hr": "Europe/Zagreb",
    "hu": "Europe/Budapest",
    "id": "Asia/Jakarta Asia/Makassar",
    "it": "Europe/Rome",
    "ja": "Asia/Tokyo",
    "ko": "Asia/Seoul",
    "lt": "Europe/Vilnius",
    "nl": "Europe/Amsterdam",
    "no": "Europe/Oslo",
    "pl": "Europe/Warsaw",
    "ro": "Europe/Bucharest",
    "sv-SE": "Europe/Stockholm",
    "th": "Asia/Bangkok",
    "tr": "Europe/Istanbul",
    "uk": "Europe/Kyiv",
    "vi": "Asia/Ho_Chi_Minh",
    "zh-CN": "Asia/Shanghai Asia/Singapore",
    "zh-TW": "Asia/Taipei Asia/Hong_Kong",
}


def likely_zones(locale: str) -> list[str]:
    return _BY_LOCALE.get(locale, _BY_LOCALE["en-US"]).split()


def zone_number(zone: str) -> int:
    """A number that stands for a zone in a custom id."""
    return crc32(zone.encode())


def zone_numbered(number: int) -> str | None:
    zones = (zone for listed in _BY_LOCALE.values() for zone in listed.split())
    return next((zone for zone in zones if zone_number(zone) == number), None)


def city_of(zone: str) -> str:
    """The city that a zone is named after, in the current language."""
    known = Locale.parse(current_language().locale).time_zones.get(zone, {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))
