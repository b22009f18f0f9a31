"""A mistake in a new feature fails when the bot is built, and says what it is."""

import pytest

from bot.cli import assembly
from bot.config.model import Config
from bot.features.race.model import EDITS
from bot.game.kinds import PRACTICE
from bot.game.store.games import SEEN_DEALS
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature
from bot.platform.database.tables import StoredTable
from bot.platform.discord.custom_ids import Action
from cogs.base import Cog, on_press


def install(services, function, **declared):
    """Build the bot with one more feature."""
    features = [*assembly.features(), Feature(install=function, **declared)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assembly, "features", lambda: features)
        assembly.build(Config(), services.db, None, services.clock)


@pytest.mark.parametrize("name", ["knockout_enter", "Enter", "round2", ""])
def test_an_action_whose_name_could_not_be_read_back(name):
    with pytest.raises(ValueError, match="only the letters"):
        Action(name)


def test_an_action_whose_name_is_taken(services):
    with pytest.raises(ValueError, match="Two actions are named move"):
        services.bot.router.add(Action("move"), print)


def test_a_handler_that_does_not_take_its_actions_numbers(services):
    class LeagueCog(Cog):
        @on_press(Action("enter", "league", "round"))
        async def enter(self, interaction, league): ...

    with pytest.raises(ValueError, match="handler of enter must take"):
        LeagueCog(services)


def test_a_button_for_a_slot_that_is_taken(services):
    def add_button(built):
        built.get(BoardScreens).add_button(ButtonSlot.OTHERS, [PRACTICE], print)

    with pytest.raises(ValueError, match="OTHERS slot of a practice board is already taken"):
        install(services, add_button)


def test_a_table_that_does_not_say_which_columns_hold_players():
    with pytest.raises(TypeError, match="player_columns"):
        StoredTable(name="matches", key=("home", "away"))


@pytest.mark.parametrize(
    ("player_columns", "message"), [((), "must list `player`"), (("player", "awya"), "named awya")]
)
def test_a_table_whose_player_columns_are_wrong(player_columns, message):
    with pytest.raises(ValueError, match=message):
        StoredTable(name="matches", key=("player", "away"), player_columns=player_columns)


def test_a_row_with_a_missing_or_an_unknown_column():
    with pytest.raises(TypeError, match=r"\['dael', 'deal'\]"):
        SEEN_DEALS.values({"player": 1, "dael": 2})


@pytest.mark.parametrize("declared", [{"kinds": [PRACTICE]}, {"tables": [SEEN_DEALS]}])
def test_a_kind_or_a_table_whose_name_is_taken(services, declared):
    with pytest.raises(ValueError, match=r"Two .* are named"):
        install(services, print, **declared)


def test_a_topic_whose_name_is_taken(services):
    with pytest.raises(ValueError, match="Two topics"):
        services.bot.outbox_sender.register(EDITS, print)


def test_a_cog_whose_service_nobody_added(services, monkeypatch):
    without_stats = [f for f in assembly.features() if "stats" not in f.install.__module__]
    monkeypatch.setattr(assembly, "features", lambda: without_stats)
    with pytest.raises(LookupError, match="PlayerStats"):
        assembly.build(Config(), services.db, None, services.clock)
