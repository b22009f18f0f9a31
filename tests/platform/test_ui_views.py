"""Views are reused, and no reply may show another's buttons."""

from discord import ButtonStyle

from bot.platform.discord.messages import Button, Menu
from bot.platform.discord.ui_views import borrow_view, build_view

FIRST = [[Button("a", "1", enabled=False), Button("b", "2", style=ButtonStyle.danger)]]
SECOND = [[Button("c", "3", style=ButtonStyle.primary), Button("d", "4", enabled=False)]]


async def test_a_reused_view_keeps_nothing_of_its_last_reply():
    with borrow_view(FIRST) as first:
        pass
    with borrow_view(SECOND) as second:
        assert second is first
        assert second.to_components() == build_view(SECOND).to_components()


async def test_two_replies_under_way_do_not_share_a_view():
    with borrow_view(FIRST):
        pass
    with borrow_view(FIRST) as first, borrow_view(SECOND):
        assert first.to_components() == build_view(FIRST).to_components()


async def test_other_rows_and_menus_get_views_of_their_own(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    left, right = SECOND[0]
    menu = Menu(custom_id="5", options={"x": "X"}, chosen="x")
    for rows in (FIRST, [[left], [right]], [[menu], [right]]):
        with borrow_view(rows) as view:
            assert view.to_components() == build_view(rows).to_components()
