from datetime import date

import pytest

from bot.engine.reading import read_number
from bot.features.daily.service.archive import read_day
from bot.features.puzzle.service.catalogue import read_puzzle_number
from bot.game.days import date_of
from bot.text.typed_dates import AmbiguousDate, DateWords, NotADate, TodayOrLastWeek, read_date
from bot.text.typed_zones import UnknownZone, matching_zones, read_zone, zone_label
from tests.support.clock import TODAY

DATES = {
    "2026-03-04": ["Wed 4 Mar", "2026-03-04, Wednesday · #63", "2026-03-04, Wednesday", "Wed 3/4"],
    "2026-03-03": [
        " Yesterday",
        "62",
        "#62",
        "daily #62",
        "Nr. 62",
        "n°62",
        "№ 62",
        "第62回",
        "tue",
        "tues",
        "Tues.",
        "3/3/2026",
    ],
    "2026-03-02": ["last monday", "on Monday", "day before yesterday", "Daily #61 · Mon 2 Mar"],
    "2026-03-01": ["3 days ago", "three days ago", "March 1st", "Sunday, 1 March 2026"],
    "2026-02-26": ["thurs", "THU"],
    "2026-02-25": [
        *("2026-02-25", "2026/2/25", "20260225", "25.02.2026", "2/25", "Feb 25", "25th February"),
        *("February 25, 2026", "last wednesday", "a week ago"),
    ],
    "2025-12-31": ["Dec 31"],
}
ZONES = {
    "America/New_York": ["America/New_York", " new york ", "EST", "edt", "ET", "Eastern Time"],
    "America/Los_Angeles": ["PST", "Seattle", "Portland, Oregon", "`America/Los_Angeles`"],
    "Europe/Berlin": [
        "CET",
        "CEST",
        "Germany",
        "Munich",
        "München",
        "Deutschland",
        "Allemagne",
        "Мюнхен",
        "Köln",
        "München, Deutschland",
        "ドイツ",
    ],
    "Europe/London": ["London", "BST", "UK"],
    "Asia/Kolkata": ["Delhi", "New Delhi", "India", "UTC+5:30", "+0530"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "Etc/GMT-2": ["UTC+2", "utc +02:00", "GMT+2", "+2"],
    "Etc/GMT+3": ["GMT-3", "UTC−3"],
    "Asia/Tokyo": ["東京", "Токио", "Tóquio", "日本", "大阪", "大阪市", "Japonya", "Osaka, Japan"],
    "Europe/Moscow": ["Москва", "Moskau", "MOSCÚ"],
    "America/Chicago": [
        "Austin, TX",
        "austin tx",
        "Austin, Texas",
        "Austin, Texas, USA",
        "Springfield, Illinois",
    ],
    "America/Toronto": ["London, Ontario"],
    "Europe/Istanbul": ["Türkiye", "İzmir", "Diyarbakır", "Turkey"],
    "Europe/Luxembourg": ["Luxemburg"],
    "America/Denver": ["El Paso, TX"],
    "Europe/Paris": ["Lyon, FR"],
    "UTC": ["utc", "GMT", "UTC+0", "Etc/UTC"],
}


@pytest.mark.parametrize(("text", "meant"), [(t, d) for d, texts in DATES.items() for t in texts])
def test_dates_as_people_type_them(text, meant):
    assert str(date_of(read_day(text, TODAY))) == meant


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        *[(text, ["2026-01-02", "2026-02-01"]) for text in ("01/02/2026", "1.2.26", "1/2")],
        ("Mon 3 Mar", ["2026-03-02", "2026-03-03"]),
    ],
)
def test_an_ambiguous_date_says_so(text, readings):
    with pytest.raises(AmbiguousDate) as error:
        read_day(text, TODAY)
    assert [str(reading) for reading in error.value.readings] == readings


@pytest.mark.parametrize("text", ["wednesday", "Weds", "on wed"])
def test_todays_weekday_could_be_last_weeks(text):
    with pytest.raises(TodayOrLastWeek):
        read_day(text, TODAY)


@pytest.mark.parametrize(
    "text", ["", "soon", "2026-02-30", "-3", "9" * 40, "13/13", "march", "10:30", "last week"]
)
def test_what_is_not_a_date(text):
    with pytest.raises(NotADate):
        read_day(text, TODAY)


@pytest.mark.parametrize(("text", "meant"), [(t, z) for z, texts in ZONES.items() for t in texts])
def test_zones_as_people_type_them(text, meant):
    assert (read_zone(text), matching_zones(text)) == (meant, [meant])
    assert read_zone(zone_label(meant)) == meant


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("IST", ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"]),
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        *[(text, []) for text in ("Europe/Londn", "UTC+15", "../etc/passwd", "Dellhy")],
    ],
)
def test_a_zone_is_never_guessed(text, choices):
    with pytest.raises(UnknownZone) as error:
        read_zone(text)
    assert error.value.choices == matching_zones(text) == choices


def test_a_city_is_not_moved_to_a_us_state_whose_code_follows_it():
    with pytest.raises(UnknownZone):
        read_zone("Perth, WA")


@pytest.mark.parametrize(
    "text",
    [
        *("Nr. 63", "nr63", "n°63", "N° 63", "nº 63", "n.º 63", "№63", "núm. 63", "número 63"),
        *("numéro 63", "Nummer 63", "номер 63", "No: 63", "63 numara", "第63番", "63号"),
    ],
)
def test_a_number_after_a_languages_own_sign(text):
    assert read_number(text) == read_puzzle_number(text) == read_day(text, TODAY) == 63


@pytest.mark.parametrize("language", ["en", "de", "ja", "tr"])
@pytest.mark.parametrize("day", [25, 27, 30])
def test_a_short_year_is_never_read_as_a_date_with_no_daily(language, day):
    words = DateWords(language=language, last=[], on=[])
    assert read_date(f"{day}/12/26", date(2027, 1, 1), words) == date(2026, 12, day)
