"""Every parser that we wrote, on any text: it answers, or it refuses in our own words."""

import json
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.config.sources import load, variable
from bot.config.values import PARSERS
from bot.engine.reading import read_deal
from bot.errors import SetupError, Unreadable
from bot.features.daily.service.archive import read_day
from bot.game.days import date_of
from bot.platform.discord.custom_ids import parse
from bot.text.typed_zones import matching_zones, read_zone
from tests.support.clock import TODAY

PIECES = [
    *"0123456789 \t\n\r#:.,-/+=[]{}\"'\\`\0\xa0²٣♥~@",
    *("deal", "daily", "Deal #", "Your deal", "Stock", "Pile", "TH", "10s", "feb", "monday", "ago"),
    *("UTC", "Europe", "e:move:", "9" * 20, '"""', "true", "postgresql://", "Best line  "),
]
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map("".join))


@pytest.mark.parametrize(
    "parser",
    [read_deal, lambda text: date_of(read_day(text, TODAY)), read_zone, matching_zones, parse],
)
@settings(max_examples=300)
@given(text=TEXTS)
def test_options(parser, text):
    with suppress(Unreadable):
        assert parser(text) is not None


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(key=st.sampled_from([*PARSERS]), text=TEXTS, quote=st.sampled_from(["", '"', "'"]))
def test_settings(tmp_path, key, text, quote):
    (file := tmp_path / "config.toml").write_text(f"{key} = {quote}{text}{quote}", "utf-8")
    with suppress(SetupError):
        assert load(file, {}).week
    file.write_text("")
    with suppress(SetupError):
        assert load(file, {variable(key): text}).week


@settings(max_examples=200)
@given(data=st.one_of(st.binary(), TEXTS.map(str.encode)))
def test_standard_input(data):
    result = CliRunner().invoke(main, ["solve", "--json", "-"], data, catch_exceptions=False)
    assert all(len(json.loads(line)["cards"]) == 52 for line in result.stdout.splitlines())
    assert result.exit_code == bool(result.stderr)
