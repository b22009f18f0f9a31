import pytest

from bot.features.server.admin.player_views import standings_file
from bot.features.standings.model import ExportedStanding, Standing, Tab


def exported(name, locale):
    standing = Standing(rank=1, player=5, name=name, score=9, perfect=0)
    rows = [ExportedStanding(all_time=standing, scores=dict.fromkeys(Tab, 9))]
    return standings_file(rows, locale).data.decode("utf-8-sig").splitlines()[1]


@pytest.mark.parametrize(
    ("name", "locale", "begins"),
    [
        ("Planner 5", "en-US", '1,"Planner 5",'),
        ("March 5", "en-US", '1,"\'March 5",'),
        ("Mai 5", "de", '1;"\'Mai 5";'),
        ("Mai 5", "es-419", '1,"Mai 5",'),
    ],
)
def test_names_and_separators_suit_the_admins_spreadsheet(name, locale, begins):
    assert exported(name, locale).startswith(begins)
