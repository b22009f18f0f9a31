"""A restore undoes the accident, and nothing else."""

import os
import random
import shutil
from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.cli import copies
from bot.config.model import Config
from bot.errors import SetupError
from bot.features.reminder import Reminders
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import POSTING, POSTS
from bot.features.standings.model import SETTLING
from bot.game.service import erasure
from bot.game.store import servers
from bot.platform import installation
from bot.platform.database import journal_file, transfer
from bot.platform.database.connect import open_database
from tests.support.clock import TODAY
from tests.support.divisions import NEXT_MONDAY, pass_midnight, settle
from tests.support.lines import DATA
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, player
from tests.support.released import FORMATS, RELEASES, released_database
from tests.support.seeding import LISTED, add_result, insert_many
from tests.support.services import NamedServices

CAROL = player(3)


class Installation:
    """A SQLite database with a backups' folder beside it."""

    def __init__(self, path, worker, clock):
        self.path, self.worker, self.clock = path, worker, clock
        self.config = Config(database=str(path))
        self.folder = self.config.backup_folder()
        self.backup = self.folder / "escalator-daily.db"

    async def run(self, work):
        async with open_database(str(self.path)) as db:
            services = NamedServices(db, self.worker, self.clock, self.config, self.folder)
            await services.journal.catch_up()
            await services.mark_up()
            await installation.note_version_4(db, 1)
            self.clock.advance(minutes=1)
            return await work(services)

    async def back_up(self):
        self.backup.unlink(missing_ok=True)
        async with open_database(str(self.path), migrate=False) as db:
            await transfer.back_up(db, self.backup, self.clock())

    async def restore(self, **options):
        await copies.restore(self.config, self.backup, **options)


@pytest.fixture
async def bot(sqlite_path, templates, worker, clock):
    """Alice, Bob and Carol have played, Carol is hidden, and then the backup was taken."""

    async def play(services):
        for who in (ALICE, BOB, CAROL):
            await add_result(services.db, who, TODAY - 1, 100)
        await services.configure(SERVER, hide=CAROL, recap_channel=5)

    shutil.copy(templates / "empty.db", sqlite_path)
    bot = Installation(sqlite_path, worker, clock)
    await bot.run(play)
    await bot.back_up()
    return bot


async def standing(location):
    """Who is stored, and who is hidden."""
    async with open_database(str(location), migrate=False) as db:
        stored = {id_ for (id_,) in await db.read("SELECT player FROM tries")}
        return stored, [who.id for who in (await servers.hidden(db, SERVER)).players]


async def delete_alice_hide_bob_show_carol(services):
    await services.erasure.erase(ALICE.id)
    await services.configure(SERVER, hide=BOB, restore=CAROL)


AFTERWARDS = ({BOB.id, CAROL.id}, [BOB.id])


@pytest.mark.parametrize("lost", ["nothing", "the database", "the journal's copy"])
async def test_deleted_and_hidden_players_stay_so(bot, lost):
    await bot.run(delete_alice_hide_bob_show_carol)
    if lost == "the database":
        bot.path.unlink()
    elif lost == "the journal's copy":
        next(bot.folder.glob("*.journal")).unlink()
    await bot.restore()
    assert await standing(bot.path) == AFTERWARDS
    assert (
        ALICE.id.to_bytes(8) not in next(iter(bot.folder.glob("*.journal")), bot.path).read_bytes()
    )


async def test_that_holds_for_a_backup_and_its_journal_brought_to_another_folder(bot, tmp_path):
    await bot.run(delete_alice_hide_bob_show_carol)
    bot.path.unlink()
    bot.backup = bot.folder.rename(tmp_path / "downloads") / bot.backup.name
    await bot.restore()
    assert await standing(bot.path) == AFTERWARDS


async def test_that_holds_for_a_copy_to_postgres(bot, postgres_url):
    await bot.run(delete_alice_hide_bob_show_carol)
    bot.path.unlink()
    before = bot.backup.read_bytes()
    await copies.copy(Config(database=postgres_url), str(bot.backup), postgres_url)
    assert await standing(postgres_url) == AFTERWARDS and bot.backup.read_bytes() == before


async def test_that_holds_for_a_backup_put_in_place_by_hand(bot):
    await bot.run(delete_alice_hide_bob_show_carol)
    shutil.copy(bot.backup, bot.path)
    await bot.run(lambda services: services.mark_up())
    assert await standing(bot.path) == AFTERWARDS


async def test_that_holds_for_a_backup_from_before_the_upgrade(tmp_path, worker, clock):
    clock.advance(days=3000)
    bot = Installation(released_database(tmp_path, "2.0"), worker, clock)
    await bot.back_up()
    async with open_database(str(bot.path)) as db:
        leaver, *others = [id_ for (id_,) in await db.read("SELECT DISTINCT player FROM tries")]
    await bot.run(lambda services: services.erasure.erase(leaver))
    bot.path.unlink()
    await bot.restore()
    assert (await standing(bot.path))[0] == set(others)


@pytest.mark.parametrize("release", [each for each in RELEASES if FORMATS[each] >= FORMATS["3.0"]])
async def test_each_releases_backup_restores_with_its_journal(release, location, tmp_path):
    folder = shutil.copytree(DATA / f"release-{release}", tmp_path / "backups")
    config, backup = Config(database=str(location)), folder / "backup.sqlite"
    if str(location).startswith("postgres"):
        await copies.copy(config, str(backup), location)
    else:
        await copies.restore(config, backup)
    assert await standing(location) == AFTERWARDS


async def test_someone_who_came_back_before_the_backup_keeps_their_new_games(bot):
    await bot.run(lambda services: services.erasure.erase(ALICE.id))
    await bot.run(lambda services: add_result(services.db, ALICE, TODAY, 50))
    await bot.back_up()
    await bot.restore()
    assert ALICE.id in (await standing(bot.path))[0]


async def test_someone_hidden_whom_the_backup_does_not_know_is_hidden_when_they_come(bot):
    await bot.run(lambda services: services.configure(SERVER, hide=player(4)))
    await bot.restore()
    found = await bot.run(lambda services: services.members.of(player(4)))
    assert found.is_hidden


@pytest.mark.parametrize("hidden", ["before the backup", "after it"])
@pytest.mark.parametrize("plays_elsewhere", [False, True])
async def test_a_title_stays_passed_on_from_a_hidden_winner_whom_the_backup_does_not_list(
    bot, hidden, plays_elsewhere
):
    winner = player(4)

    async def hide(services):
        await services.configure(SERVER, hide=winner)

    async def win_the_week(services):
        await add_result(services.db, ALICE, TODAY, 100)
        await add_result(services.db, winner, TODAY, 900)
        await hide(services)
        pass_midnight(bot.clock, NEXT_MONDAY)
        await settle(services)

    async def champions(services):
        (title,) = (await services.leaderboards.hall_of_fame(SERVER, 0)).titles
        return [*title.champions]

    if plays_elsewhere:
        await bot.run(lambda services: services.members.join(replace(winner, server=OTHER_SERVER)))
    if hidden == "before the backup":
        await bot.run(hide)
    await bot.back_up()
    await bot.run(win_the_week)
    assert await bot.run(champions) == [ALICE.id]
    await bot.restore()
    assert await bot.run(champions) == [ALICE.id]


async def test_another_bots_deletions_in_a_shared_folder_are_left_out(bot, tmp_path):
    other = Installation(tmp_path / "other.db", bot.worker, bot.clock)
    await other.run(lambda services: services.erasure.erase(ALICE.id))
    await bot.restore()
    assert ALICE.id in (await standing(bot.path))[0]


async def test_the_days_post_is_not_queued_again(bot):
    async def queued(services):
        await services.run(SETTLING, POSTING)
        return await services.queued(POSTS)

    async def post(services):
        assert await queued(services) == [(SERVER, TODAY)]
        content = await services.post_contents.post(SERVER, TODAY, "en")
        await services.daily_posts.note_posted(SERVER, 5, 77, content)

    await bot.run(post)
    bot.path.unlink()
    await bot.restore()
    assert await bot.run(queued) == []
    assert (
        await bot.run(lambda services: post_store.find_post(services.db, SERVER, TODAY))
    ).message == 77


async def test_a_reminder_that_was_turned_off_stays_off(bot):
    for who in (ALICE, BOB):
        await bot.run(lambda services, who=who: services.get(Reminders).ask(who, 9))
    await bot.back_up()
    await bot.run(lambda services: services.get(Reminders).turn_off(ALICE.id))
    await bot.restore()
    rows = await bot.run(lambda services: services.db.read("SELECT player FROM reminders"))
    assert [row["player"] for row in rows] == [BOB.id]


async def test_a_damaged_copy_stops_a_restore_and_a_running_bot_mends_it(bot):
    await bot.run(delete_alice_hide_bob_show_carol)
    next(bot.folder.glob("*.journal")).write_bytes(b"damaged" * 500)
    with pytest.raises(SetupError, match=r"who deleted their data.*Nothing was restored"):
        await bot.restore()
    await bot.run(lambda services: services.journal.save_all())
    bot.path.unlink()
    await bot.restore()
    assert await standing(bot.path) == AFTERWARDS


async def test_a_deleted_name_is_in_none_of_the_databases_files(bot):
    """Rows that arrive in no order split pages, which leaves copies of them behind."""

    async def delete_some(services):
        crowd = [replace(player(n), name=f"name-{n}-of-a-player") for n in range(10, 2000)]
        random.shuffle(crowd)
        rows = [{"server": SERVER, "player": who.id, "name": who.name} for who in crowd]
        await insert_many(services.db, servers.MEMBERS, (row | LISTED for row in rows))
        for who in crowd[:40]:
            await services.erasure.erase(who.id)
        files = b"".join(file.read_bytes() for file in bot.path.parent.glob("escalator.db*"))
        return [who for who in crowd[:41] if who.name.encode() in files] == [crowd[40]]

    with patch.object(erasure, "QUICK_WIPE_SECONDS", 60):
        assert await bot.run(delete_some)


async def test_a_backup_without_its_journal_is_refused_unless_the_host_insists(bot, capsys):
    await bot.run(delete_alice_hide_bob_show_carol)
    (journal,) = bot.folder.glob("*.journal")
    journal.unlink()
    bot.path.write_bytes(b"damaged" * 500)
    with pytest.raises(SetupError, match=rf"{journal.name}, is missing.*--without-journal"):
        await bot.restore()
    assert bot.path.read_bytes().startswith(b"damaged")
    await bot.restore(without_journal=True)
    assert ALICE.id in (await standing(bot.path))[0] and "is back as" in capsys.readouterr().out


async def test_so_is_its_copy_to_postgres(bot, postgres_url):
    next(bot.folder.glob("*.journal")).unlink()
    arguments = Config(database=postgres_url), str(bot.backup), postgres_url
    with pytest.raises(SetupError, match="--without-journal"):
        await copies.copy(*arguments)
    await copies.copy(*arguments, without_journal=True)
    assert ALICE.id in (await standing(postgres_url))[0]


async def test_a_bot_with_nothing_to_record_has_a_journal(tmp_path, worker, clock, capsys):
    bot = Installation(tmp_path / "new.db", worker, clock)
    await bot.run(lambda services: services.mark_up())
    await bot.back_up()
    bot.path.unlink()
    await bot.restore()
    assert "journal" not in capsys.readouterr().out.replace(str(tmp_path), "")


async def test_an_older_backup_without_one_says_what_may_come_back(tmp_path, worker, clock, capsys):
    bot = Installation(released_database(tmp_path, "3.0"), worker, clock)
    await bot.back_up()
    bot.path.unlink()
    await bot.restore()
    assert "deleted their data" in capsys.readouterr().out


@pytest.mark.parametrize("harm", [b"damaged" * 500, b"", None])
async def test_the_next_entry_writes_a_damaged_or_missing_journal_anew_and_whole(bot, harm):
    async def delete_two(services):
        await services.erasure.erase(ALICE.id)
        (journal,) = bot.folder.glob("*.journal")
        journal.unlink() if harm is None else journal.write_bytes(harm)
        await services.erasure.erase(BOB.id)

    await bot.run(delete_two)
    bot.path.unlink()
    await bot.restore()
    assert (await standing(bot.path))[0] == {CAROL.id}


async def test_a_journal_that_root_owns_is_not_called_damaged(bot, monkeypatch):
    monkeypatch.setattr(journal_file.os, "access", lambda _, mode: mode != os.R_OK)
    with pytest.raises(SetupError, match="Give it to the user who runs the bot"):
        await bot.restore()
