from datetime import UTC, datetime
from unittest.mock import patch

import discord
import pytest

from bot.features.server.champion import ROLE_REMOVALS
from bot.features.server.role_checks import RoleProblem, explain_role_problem
from tests.support.clock import TODAY
from tests.support.lines import best_line
from tests.support.players import ALICE, player
from tests.support.released import contents
from tests.support.seeding import add_result
from tests.support.world import Person

MONDAY = datetime(2026, 3, 9, 9, tzinfo=UTC)


@pytest.fixture
def role(world):
    return world.server.create_role("Champion", permissions=discord.Permissions.none())


@pytest.fixture
async def boss(world, role):
    """Can give `role`, as the bot can."""
    rights = discord.Permissions(manage_guild=True, manage_roles=True)
    senior = world.server.create_role("Senior", permissions=rights, position=3)
    await world.env.settle()
    return Person(
        world.server.add_member(world.env.create_user("boss"), roles=[senior]), world.channel
    )


async def wearers(world, role, *people):
    guild = world.env.bot.get_guild(world.server.id)
    members = [await guild.fetch_member(person.id) for person in people]
    return [member.name for member in members if member.get_role(role.id)]


@pytest.fixture
async def holders(world, boss, role, alice, bob):
    """With the role set, gives a function that lets time pass and says who then holds it."""
    await boss.slash("escalator-admin", champion_role=role, recap_hour=9)
    world.clock.now = MONDAY

    async def after(**passing):
        world.clock.advance(**passing or {"minutes": 1})
        await world.run_tasks()
        return await wearers(world, role, alice, bob)

    return after


async def score(world, **scores):
    await add_result(world.db, player(9, world.server.id), TODAY, 0)  # a title needs two
    for member in world.members.values():
        if member.actor.name in scores:
            await add_result(world.db, world.player(member), TODAY, scores[member.actor.name])


async def test_it_is_given_in_silence_when_mondays_post_hour_comes(world, holders):
    await score(world, alice=900)
    assert await holders(minutes=-1) == []
    assert await holders(minutes=1) == ["alice"]
    assert world.posts() == []


async def test_it_moves_to_the_next_weeks_champion_after_a_restart(world, holders, bob):
    await score(world, alice=900)
    await add_result(world.db, world.player(bob), TODAY + 7, 500)
    await add_result(world.db, player(9, world.server.id), TODAY + 7, 0)
    assert await holders() == ["alice"]
    await world.restart()
    assert await holders(days=7) == ["bob"]


async def test_it_is_taken_back_after_a_week_that_nobody_played(world, holders):
    await score(world, alice=900)
    assert await holders() == ["alice"]
    assert await holders(days=7) == []


async def test_a_champion_who_had_the_role_anyway_keeps_it(world, holders, role):
    carol = Person(world.server.add_member(world.env.create_user("carol"), roles=[role]), None)
    await add_result(world.db, world.player(carol), TODAY, 900)
    await score(world, alice=900)
    assert await holders() == ["alice"]
    assert await holders(days=7) == []
    assert await wearers(world, role, carol) == ["carol"]


async def test_the_admin_is_shown_the_chosen_role(boss, role):
    assert f"<@&{role.id}>" in (await boss.slash("escalator-admin", champion_role=role)).text


async def test_a_role_that_an_admin_removed_by_hand_stays_off_that_week(
    world, holders, role, alice
):
    await score(world, alice=900)
    assert await holders() == ["alice"]
    await world.env.bot.http.remove_role(world.server.id, alice.id, role.id)
    await world.services.configure(world.server.id, hide=ALICE)  # so it is looked at again
    assert await holders() == []


async def test_a_role_that_is_picked_from_the_menu_passes_the_same_checks(world, boss, role):
    mods = world.server.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    await world.env.settle()
    picker = await boss.choose(await boss.slash("escalator-admin"), "Champion's role")
    assert "moderation" in (await boss.pick(picker, mods)).text
    assert f"✅ Champion's role: <@&{role.id}>" in (await boss.pick(picker, role)).text


async def test_a_deleted_role_is_noticed_at_once(world, boss, role):
    await boss.slash("escalator-admin", champion_role=role)
    await world.env.bot.http.delete_role(world.server.id, role.id)
    await world.env.settle()
    assert "no longer exists" in (await boss.slash("escalator-admin")).text


@pytest.mark.parametrize("method", ["PUT", "DELETE"])
async def test_a_need_for_two_factor_is_not_called_a_missing_right(world, holders, boss, method):
    await score(world, alice=900)
    world.env.inject_error(method, "/guilds/*/members/*/roles/*", status=403, code=60003)
    await holders()
    if method == "DELETE":
        await holders(days=7)
    shown = (await boss.slash("escalator-admin")).text
    assert "two-factor" in shown and "Manage Roles" not in shown


async def test_the_admin_is_asked_to_check_channels_that_the_bot_cannot_view(world, boss, role):
    assert "hidden" not in (await boss.slash("escalator-admin", champion_role=role)).text
    guild = world.env.bot.get_guild(world.server.id)
    secret = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    await guild.create_text_channel("staff", overwrites=secret)
    await world.env.settle()
    assert "hidden from the bot" in (await boss.slash("escalator-admin", champion_role=role)).text


async def test_every_tied_champion_is_given_it(world, holders):
    await score(world, alice=900, bob=900)
    assert await holders() == ["alice", "bob"]


async def test_a_try_that_is_finished_late_does_not_take_it(world, holders, bob):
    await score(world, alice=900)
    world.clock.now = MONDAY.replace(day=8)
    board = await bob.slash("escalator-daily")
    assert await holders(days=1) == ["alice"]
    await bob.play(board, best_line((await world.daily(TODAY + 4)).deal))
    assert await holders(hours=3) == ["alice"]


async def test_it_passes_on_when_the_champion_is_hidden_and_back_when_restored(
    world, holders, boss, alice
):
    await score(world, alice=900, bob=800)
    assert await holders() == ["alice"]
    await boss.slash("escalator-admin", hide=alice.actor)
    assert await holders() == ["bob"]
    await boss.slash("escalator-admin", restore=alice.actor)
    assert await holders() == ["alice"]


async def test_it_is_taken_from_a_champion_who_deletes_their_data(world, holders, alice):
    await score(world, alice=900)
    assert await holders() == ["alice"]
    await world.services.erasure.erase(alice.id)
    assert await holders() == []


async def test_it_is_taken_from_one_who_deletes_their_data_while_it_is_on_its_way(
    world, holders, alice
):
    await score(world, alice=900, bob=800)
    add_role = world.env.bot.http.add_role

    async def after_the_deletion(*who):
        await world.services.erasure.erase(alice.id)
        await world.db.write("DELETE FROM outbox WHERE topic = $1", ROLE_REMOVALS.name)  # as sent
        await add_role(*who)

    with patch.object(world.env.bot.http, "add_role", after_the_deletion):
        assert await holders() == []
    assert str(alice.id) not in repr(await contents(world.db))


async def test_it_is_taken_back_when_the_admin_turns_it_off(world, holders, boss):
    await score(world, alice=900)
    assert await holders() == ["alice"]
    await boss.slash("escalator-admin", champion_off=True)
    assert await holders() == []


async def test_roles_that_must_not_be_given_are_refused(world, boss, role, admin):
    mods = world.server.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    high = world.server.create_role("High", permissions=discord.Permissions.none(), position=9999)
    await world.env.settle()
    for person, chosen, why in [
        (boss, mods, "moderation"),
        (boss, world.server.default_role, "Discord decides"),
        (boss, high, "below the bot's own"),
        (admin, role, "must be able to give it"),
    ]:
        reply = await person.slash("escalator-admin", champion_role=chosen, private_boards=True)
        assert why in reply.text and "Nothing was changed" in reply.text
    assert "**public**" in (await admin.slash("escalator-admin")).text


async def test_a_role_that_has_gained_rights_is_not_given(world, boss, role, alice):
    await boss.slash("escalator-admin", champion_role=role)
    await add_result(world.db, world.player(alice), TODAY, 900)
    guild = world.env.bot.get_guild(world.server.id)
    await guild.get_channel(world.channel.id).set_permissions(
        guild.get_role(role.id), manage_messages=True
    )
    await world.env.settle()
    world.clock.now = MONDAY
    await world.run_tasks()
    assert await wearers(world, role, alice) == []
    assert "moderation" in (await boss.slash("escalator-admin")).text


def test_the_invite_link_asks_for_manage_roles():
    assert f"permissions={19456 | 1 << 28}" in explain_role_problem(RoleProblem.BOT_MAY_NOT, 7)


async def test_an_admin_cannot_pick_their_own_highest_role(world, role):
    rights = discord.Permissions(manage_guild=True, manage_roles=True)
    junior = world.server.create_role("Junior", permissions=rights, position=1)
    await world.env.settle()
    member = world.server.add_member(world.env.create_user("deputy"), roles=[junior, role])
    reply = await Person(member, world.channel).slash("escalator-admin", champion_role=role)
    assert "a role above it" in reply.text
