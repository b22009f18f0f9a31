import pytest

from bot.features.daily.service.archive import read_day
from bot.game.days import date_of
from bot.text.typed_dates import AmbiguousDate, NotADate
from bot.text.typed_zones import UnknownZone, read_zone
from tests.support.clock import TODAY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(t, "2026-03-03") for t in (" Yesterday", "62", "#62", "daily #62", "tue", "3/3/2026")],
        *[(t, "2026-02-25") for t in ("2026-02-25", "2026/2/25", "20260225", "25.02.2026", "2/25")],
        *[(t, "2026-02-25") for t in ("Feb 25", "25th February", "February 25, 2026")],
        ("Dec 31", "2025-12-31"),
    ],
)
def test_dates_as_people_type_them(text, expected):
    assert str(date_of(read_day(text, TODAY))) == expected


@pytest.mark.parametrize("text", ["01/02/2026", "1.2.26", "1/2"])
def test_an_ambiguous_date_says_so(text):
    with pytest.raises(AmbiguousDate) as error:
        read_day(text, TODAY)
    assert [str(reading) for reading in error.value.readings] == ["2026-01-02", "2026-02-01"]


@pytest.mark.parametrize("text", ["", "soon", "2026-02-30", "-3", "9" * 40])
def test_what_is_not_a_date(text):
    with pytest.raises(NotADate):
        read_day(text, TODAY)


def test_zones_by_name_or_city():
    assert {read_zone(text) for text in ("America/New_York", " new york ")} == {"America/New_York"}
    with pytest.raises(UnknownZone) as error:
        read_zone("Europe/Londn")
    assert error.value.nearest == "Europe/London"
    for text in ("UTC+2", "EST", "../etc/passwd"):
        with pytest.raises(UnknownZone):
            read_zone(text)
