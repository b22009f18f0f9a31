"""python -m tests.freeze_release FOLDER: store a database and one posted button for each action.

Each button must answer as expected on any later date, when they are pressed in the order given.
"""

import asyncio
import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.assembly import tables
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.admin.model import SettingChanges
from bot.features.departure.service import Departures
from bot.features.division.buttons import WINNERS, WINNERS_PAGE
from bot.features.division.service.regrouper import Regrouper
from bot.features.history.model import GameFilter
from bot.features.practice.service.catalogue import DealList
from bot.features.puzzle import store as puzzle_store
from bot.features.puzzle.model import Rating
from bot.features.race import store as race_store
from bot.features.race.service.posts import RacePosts
from bot.features.welcome.service import Welcomes
from bot.platform.database.connect import open_database
from bot.platform.database.transfer import back_up
from bot.platform.worker import WorkerProcess
from tests.support.clock import TODAY, Clock
from tests.support.divisions import MONDAY, add_crowd, set_date
from tests.support.double_tap import action
from tests.support.lines import NORMAL, best_line
from tests.support.players import plain_deal
from tests.support.puzzling import attempt, taps_for
from tests.support.racing import WINNING_TAPS, add_known_race_deal
from tests.support.stand_in import ADMIN
from tests.support.world import running_world

DEAL = str(NORMAL)
AWAY, LARGE = 1, 2  # two more servers


async def _boards(world, keep):
    me, other = world.person("solo"), world.person("onlooker")

    async def board(line="7", **options):
        world.clock.advance(minutes=1)
        return await me.play(await me.slash(deal=DEAL, **options), line)

    keep(me, await board(), "Draw", "Stock **21**")
    keep(me, await board("77"), "Undo", "Stock **22**")
    keep(me, await board(), "Hint", "💡")
    keep(me, await me.press(await board("7" * 5), "Hint"), "Go back", "Move **3**")
    keep(me, await board(), "Give up", "Give up?")
    keep(me, question := await me.press(await board(), "Give up"), "Keep", "Stock **22**")
    keep(me, question, "Give up now", "You gave up")
    keep(me, twin := await board(""), "Resume", "Deal #650")
    keep(other, await other.press(await me.press(twin, 7), 7), "Play this deal", "Deal #650")
    keep(me, await board(), "Auto-draw", "Auto-draw is on")
    keep(me, end := await me.give_up(await board("777")), "Review", "Lost at")
    keep(me, review := await me.press(end, "Review"), "Best line", "**Best line**")
    keep(me, review, "Retry", "assisted")
    keep(me, review, "My mistakes", "Where you lost a game")
    keep(me, end, "New game", "Deal #")
    keep(me, end, "Challenge", "Challenge this channel?")
    keep(me, question := await me.press(end, "Challenge"), "Cancel", "Cancelled")
    keep(me, question, "Post", "One private try each")
    post = await me.challenge(await board(best_line(NORMAL)))
    keep(other, post, "Play", "Challenge")
    keep(other, post, "Refresh", "1700` solo")
    keep(other, await other.press(await board("", together=True), 7), "Draw", "Last move")


async def _lesson(world, keep):
    me = world.person("learner")
    keep(me, page := await me.slash("escalator-help"), "Learn", "Lesson 1")
    keep(me, lesson := await me.press(page, "Learn"), "Next", "Lesson 2")
    for _ in range(3):
        lesson = await me.press(lesson, "Next")
    keep(me, lesson, "Auto-draw", "Auto-draw is on")
    keep(me, lesson, "Puzzle", "Puzzle #")
    keep(me, lesson, "Practise", "easy")
    keep(me, page, "Play", "Deal #")
    keep(me, page, "Race", "Nobody has joined yet")
    keep(me, page, "Standings", "Standings · Today")
    keep(me, page, "Stats", "Stats")
    keep(me, page, "Settings", "Board style")


async def _dailies(world, keep):
    me, admin = world.person("regular"), world.person("admin", admin=True)
    await admin.slash(
        "escalator-admin",
        recap_channel=world.channel,
        panel=world.channel,
        timezone="Europe/London",
        language="en",
    )
    end = await world.win_daily(me)
    others = [world.person(f"p{number}") for number in range(22)]
    for number, person in enumerate(others):
        await person.give_up(
            await person.play(await person.slash("escalator-daily"), best_line(NORMAL)[:number])
        )
    keep(me, end, "Share", "won with **1700**")
    keep(me, end, "Standings", "Standings · Today")
    keep(me, table := await me.press(end, "Standings"), 0, "All time", values=["4"])
    keep(me, table := await me.choose(table, "All time"), "Next", "Page 2 of 2")
    keep(me, await me.press(table, "Next"), "My place", "Page 1 of 2")
    post = await others[-1].press(await others[-1].slash("escalator-daily"), "Share")
    keep(others[-1], post, "Play today", "ranked")
    keep(me, post, "How to play", "Clear the pyramid")
    for person in others[:11]:
        world.clock.advance(seconds=10)
        settings = await admin.slash("escalator-admin", hide=person.actor)
    keep(None, settings, "List hidden", "Page 1 of 2")
    keep(None, await admin.press(settings, "List hidden"), "Next", "Page 2 of 2")
    await others[0].press(await others[0].set("Delete"), "Delete")
    await others[1].press(await others[1].set("Delete"), "Cancel")
    await admin.slash("escalator-admin", hide=world.person("late").actor)
    keep(me, settings := await me.slash("escalator-settings"), "Reminder", "Reminder")
    keep(me, reminder := await me.press(settings, "Reminder"), 0, "Reminder: 08:00", values=["8"])
    await me.choose(reminder, "20")
    world.clock.advance(days=1, hours=6)
    await world.run_tasks()
    keep(me, world.dms(me)[-1], "Play", "ranked")
    keep(me, world.dms(me)[-1], "Stop", "Reminders are off")
    world.clock.advance(days=6, hours=-6)
    keep(me, question := await me.slash("escalator-daily", date="wednesday"), "Wed", "Daily #63")
    keep(me, await me.slash("escalator-daily", date="x"), 0, "Daily #63", values=["63"])
    keep(me, await me.press(question, "Wed"), "Best line", "It scores **1700**")


async def _puzzles(world, keep):
    me = world.person("puzzler")
    await me.give_up(await me.play(await me.slash(deal=DEAL), "777"))

    async def numbered(number, **how):
        board = await me.slash("escalator-puzzle", number=str(number))
        return await me.play(board, taps_for(board, **how)) if how else board

    rated = await me.slash("escalator-puzzle")
    *first, last = taps_for(rated := await me.press(await me.play(rated, taps_for(rated)), "Next"))
    keep(me, await me.play(rated, first), int(last), "Solved!")
    keep(me, board := await numbered(1), "Hint", "💡")
    keep(me, board, "My mistakes", "Where you lost a game")
    keep(me, missed := await numbered(2, miss=True), "Answer", "Puzzle #2")
    keep(me, missed, "Retry", "Puzzle #2")
    keep(me, missed, "Next", "One wrong move")
    keep(me, await numbered(3, miss=False), "Share", "solved this ending")
    keep(me, await me.press(await numbered(4, miss=False), "Share"), "Try it", "Puzzle #4")


async def _training(world, keep):
    me = world.person("trainee")
    for deal in ("12", DEAL):
        await me.give_up(await me.play(await me.slash(deal=deal), "7" * 12))
    for _ in range(12):
        await attempt(world.services, await world.services.puzzles.rated(world.player(me)), True)
    mistake = await me.press(await me.slash("escalator-puzzle", number="1"), "My mistakes")
    keep(me, mistake, "Skip", "Deal #12")
    keep(
        me,
        stats := await me.choose(await me.slash("escalator-stats"), "Puzzles"),
        0,
        "Face up",
        values=["0"],
    )
    keep(me, stats, "Practise", "unrated")
    board = await me.press(stats, "Practise")
    keep(me, await me.play(board, taps_for(board)), "Next", "unrated")


async def _history(world, keep):
    me = world.person("veteran")
    deals = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:9]
    for deal in deals:
        world.clock.advance(minutes=1)
        await world.skip_to_end(me, await me.slash(deal=str(deal)))
    keep(me, stats := await me.slash("escalator-stats"), "Games", "Your games")
    keep(me, stats, "Best score", "Review")
    games = await me.press(stats, "Games")
    keep(me, await me.choose(stats, "Practice"), "All time", "9 games")
    keep(me, games, 0, "No such games", values=[str(GameFilter.RACES.value)])
    newest = games.control(1)["options"][0]["value"]
    keep(me, games, 1, f"Review · Deal #{deals[-1]}", values=[newest])
    keep(me, games, "Next", f"Deal #{deals[0]}")
    keep(me, await me.press(games, "Next"), "Previous", f"Deal #{deals[-1]}")


async def _divisions(world):
    """Two past weeks on a server of its own. Returns the buttons that lead to their winners."""
    now = world.clock.now
    for week in (MONDAY - 21, MONDAY - 14):
        (player, *_) = await add_crowd(world.db, week, range(10, 2700, 10), LARGE)
        set_date(world.clock, week + 7)
        await world.services.get(Regrouper).regroup_due()
    world.clock.now = now
    who = {"user": player.id, "server": LARGE}
    return [
        who | {"label": "Division winners", "custom_id": WINNERS(week), "expect": "Page 1 of 2"},
        who | {"label": "Next", "custom_id": WINNERS_PAGE(week, 1, 1), "expect": "Page 2 of 2"},
    ]


async def _races(world, keep):
    me, rival = world.person("racer"), world.person("rival")
    await add_known_race_deal(world.db)
    post = await me.slash("escalator-race")
    end = await me.play(await me.press(post, "Join"), WINNING_TAPS)
    await rival.play(await rival.press(post, "Join"), WINNING_TAPS[:5])
    await world.services.get(RacePosts).note_refused((await race_store.running(world.db))[0])
    await world.run_tasks()
    keep(me, post := world.latest(post), "Refresh", "**racer** wins!")
    keep(me, post, "End race", "**racer** wins!")
    keep(me, end, "Standings", "**racer** wins!")
    keep(me, await me.press(end, "Standings"), "Refresh", "**racer** wins!")
    world.clock.advance(minutes=10)
    await world.run_tasks()
    keep(rival, world.latest(post), "Review", "could still be won")
    keep(rival, world.latest(post), "Rematch", "Nobody has joined yet")
    keep(rival, post, "Join", "Time ran out")
    await add_known_race_deal(world.db)
    over = await me.press(await me.slash("escalator-race"), "End race")
    await add_known_race_deal(world.db)
    await me.press(over, "Rematch")
    keep(rival, await rival.press(over, "Rematch"), "Standings", "Nobody raced")
    await add_known_race_deal(world.db)


async def _admin(world, keep):
    me = world.person("owner", admin=True)
    await world.services.get(Welcomes).welcome(world.server.id, world.channel.id)
    await world.deliver()
    # The frozen buttons are pressed on a server that does not have the bot.
    keep(None, welcome := world.posts()[-1], "Set up", "Add the bot")
    keep(None, question := await me.press(welcome, "Set up"), "Post here", "Add the bot")
    keep(None, question, "Server settings", "Server settings")
    keep(None, question := await me.press(question, "Post here"), "Skip", "All set")
    keep(None, question, "Time zone", "Time zone")
    keep(None, settings := await me.slash("escalator-admin"), 0, "Panel", values=["3"])
    keep(None, await me.choose(settings, "Panel"), "Turn off", "Panel: **off**")
    picker = await me.choose(await me.slash("escalator-admin"), "Hour of the daily post")
    keep(None, picker, 0, "07:00", values=["7"])


async def _account(world, keep):
    me = world.person("leaver")
    await me.give_up(await me.slash())
    keep(me, settings := await me.set("Text"), "Export", "everything stored")
    keep(me, settings, "Spoken", "**spoken**")
    keep(me, settings, "Turn Auto-draw on", "**on**")
    keep(me, settings, "Delete", "Delete all your data?")
    keep(me, question := await me.press(settings, "Delete"), "Cancel", "Board style")
    keep(me, settings, 0, "Einstellungen", values=["de"])
    keep(me, question, "Delete", "gelöscht")


async def _traces(world, _keep):
    """Rows that no button needs, for later migrations to be tested on."""
    me, admin = world.person("gone"), world.person("mover", admin=True)
    await puzzle_store.save_rating(world.db, me.id, Rating(points=1600, deviation=70.0))
    await attempt(world.services, await world.services.puzzles.rated(world.player(me)))
    await me.slash("escalator-daily")
    await me.challenge(await me.give_up(await me.slash()))
    await me.press(post := await admin.slash("escalator-race"), "Join")
    await admin.press(await admin.press(post, "Join"), "Draw")
    await world.services.erasure.erase(me.id)
    await add_known_race_deal(world.db)
    await world.services.admin.change(
        AWAY, SettingChanges(zone="Asia/Tokyo", champion_role=5), admin.id
    )
    await world.services.get(Departures).removed(AWAY)


async def main(folder):
    with TemporaryDirectory() as scratch, closing(WorkerProcess()) as worker:
        async with open_database(f"{scratch}/release.db") as db:
            for day in range(TODAY - 1, TODAY + 10):
                await plain_deal(db, day)
            async with running_world(db, worker, Clock()) as world:
                buttons = await _divisions(world)

                def keep(person, screen, which, expect, **more):
                    control = screen.control(which)
                    who = {"user": person.id if person else ADMIN, "server": world.server.id}
                    what = {
                        "label": control.get("label", "menu"),
                        "custom_id": control["custom_id"],
                    }
                    buttons.append(who | what | {"expect": expect} | more)

                for part in (
                    _dailies,
                    _boards,
                    _lesson,
                    _puzzles,
                    _training,
                    _history,
                    _races,
                    _admin,
                    _account,
                    _traces,
                ):
                    await part(world, keep)
                # Only earlier versions posted the first three, one is a form, and one is disabled.
                unposted = {"dare", "cancel", "step", "zone", "nomove"}
                missing = {*map(action, buttons), *unposted} ^ set(world.env.bot.router.routes)
                assert not missing, missing
            await back_up(db, tables(), folder / "database.sqlite")
    lines = ",\n".join(json.dumps(button, ensure_ascii=False) for button in buttons)
    (folder / "buttons.json").write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
