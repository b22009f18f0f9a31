"""A walk through every screen and every action, for screenshots and for checks of them all."""

from unittest.mock import AsyncMock, patch

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.puzzle.service import puzzles
from bot.features.race import store as race_store
from bot.features.server.welcome import Welcomes
from bot.features.stats.look_ahead import LookAheads
from bot.game import days
from bot.game.deal_lists import DealList
from tests.support.clock import TODAY
from tests.support.divisions import set_date
from tests.support.lines import NORMAL, best_line, finished
from tests.support.players import play
from tests.support.puzzling import attempt, taps_for
from tests.support.racing import WINNING_TAPS, add_known_race_deal
from tests.support.seeding import add_result, add_try
from tests.support.world import Person

DEAL = str(NORMAL)
TALLEST_PUZZLE = 6394  # seven rows, a long stock, and the idea with the longest explanation
DRAWING_LOSES = "49792"  # at the first move


async def _practice(world, me, seen):
    line = best_line(NORMAL)
    await seen("first-board", board := await me.slash(deal=DEAL))
    await seen(
        "hint", board := await me.press(await world.skip_ahead(me, board, line[:14]), "Hint")
    )
    await seen(
        "hint-lost", board := await me.press(await world.skip_ahead(me, board, "7" * 9), "Hint")
    )
    board = await me.press(await me.press(board, "Go back"), "Undo")
    await seen("give-up", board := await me.press(board, "Give up"))
    await me.press(board, "Keep")
    await me.set("Turn Auto-draw on")
    await seen("twin", twin := await me.slash(deal=DEAL, difficulty="easy"))
    await seen("lost", end := await world.skip_to_end(me, await me.press(twin, "Resume"), max))
    await seen("challenge-question", question := await me.press(end, "Challenge"))
    await me.press(question, "Cancel")
    post = await me.challenge(end)
    rival = Person(world.person("rival").actor, me.channel)
    await seen("not-yours", note := await rival.press(twin, "Draw"), rival)
    await rival.press(note, "Play this deal")
    await seen("won", await world.skip_ahead(rival, await rival.press(post, "Play"), line), rival)
    await seen("challenge", await rival.press(post, "Refresh"), rival)
    await seen("unwinnable", await me.give_up(await me.slash(deal="1")))
    end = await world.skip_to_end(me, await me.slash(deal="145788"))
    await seen("question", question := await me.press(end, "Review"))
    await seen("question-replay", again := await me.slash(deal="145788"))
    await seen("review", review := await me.press(question, "Answer"))
    await seen("from-here", await me.press(review, "Play from here"))
    await seen("second-chance", board := await me.press(end, "Second chance"))
    await seen("second-chance-helped", await me.tap_out(board))
    await seen("review-best", review := await me.press(review, "Best line"))
    await seen("review-step", await me.press(await me.press(review, "Your line"), "‹"))
    slipped = finished(NORMAL, line[:14] + "7777")
    await me.set("Turn Auto-draw off")
    await seen(
        "won-imperfect", won := await world.skip_ahead(me, await me.slash(deal=DEAL), slipped)
    )
    await seen("review-win", await me.press(won, "Review"))
    await me.set("Turn Auto-draw on")
    await me.give_up(await me.press(again, "Answer"))
    await me.press(end, "New game")
    board = await me.slash(deal="#650")
    for _ in range(3):
        board = await me.press(board, board.moves[0])
    await seen("board", board)
    await seen("face-down", board := await me.slash(deal=DEAL, mode="pyramid-golf"))
    await seen("face-down-review", await me.review(await world.skip_to_end(me, board)))


async def _lesson(me, seen):
    await me.set("Turn Auto-draw off")
    await seen("home", home := await me.slash("escalator-help"))
    for label in ("Play", "Stats", "Settings", "Standings"):
        await me.press(home, label)
    await seen("help", screen := await me.press(home, "Rules"))
    await seen("lesson-1", screen := await me.press(screen, "Learn"))
    await seen("lesson-run", screen := await me.play(screen, "7010"))
    await seen("lesson-2", screen := await me.press(screen, "Next"))
    await seen("lesson-stuck", screen := await me.press(screen, 0))
    await seen("lesson-3", screen := await me.press(screen, "Next"))
    await seen("lesson-end", screen := await me.press(screen, "Next"))
    await me.press(screen, "Practise")


async def _puzzles(world, me, seen):
    await world.skip_to_end(me, await me.slash(deal="7692"))
    with patch.object(puzzles, "choose", AsyncMock(return_value=TALLEST_PUZZLE)):
        await seen("puzzle", await me.slash("escalator-puzzle"))
    board = await me.press(await me.slash("escalator-help"), "Puzzle")
    await seen("puzzle-missed", end := await me.play(board, taps_for(board, miss=True)))
    await seen("puzzle-answer", answer := await me.press(end, "Answer"))
    board = await me.press(await me.press(answer, "Forward"), "Second chance")
    await seen("puzzle-second-chance", board)
    await seen("puzzle-share", post := await me.press(await me.tap_out(board), "Share"))
    board = await me.press(post, "Try it")
    board = await me.press(await me.play(board, taps_for(board)), "Next")
    await seen("puzzle-solved", end := await me.play(board, taps_for(board)))
    await seen("puzzle-hint", board := await me.press(await me.press(end, "Next"), "Hint"))
    await seen("question-mistake", question := await me.press(board, "My mistakes"))
    await seen("mistake", board := await me.press(question, "Answer"))
    await me.press(board, "Skip")
    for number in range(24):
        await attempt(
            world.services, await world.services.puzzles.rated(world.player(me)), number % 3 == 1
        )
    await seen(
        "puzzle-stats", stats := await me.choose(await me.slash("escalator-stats"), "Puzzles")
    )
    await seen("practise", board := await me.press(stats, "Practise"))
    await me.press(await me.play(board, taps_for(board)), "Next")
    await seen("puzzle-table", await me.choose(await me.slash("escalator-leaderboard"), "Puzzles"))


async def _setting_up(world, me, seen):
    await me.slash("escalator-admin", recap_hour=9)  # which stores the server's language
    await world.services.get(Welcomes).welcome(world.server.id, me.channel.id)
    await world.deliver()
    await seen("welcome", welcome := world.posts()[-1])
    await seen("set-up", question := await me.press(welcome, "Set up"))
    await seen("set-up-zone", question := await me.press(question, "Post here"))
    typing = me.actor.click(question.message, custom_id=question.id_of("Another time zone"))
    assert (await me.type_into(typing, "Atlantis")).private
    again = [await me.press(await me.press(welcome, "Set up"), "Post here") for _ in range(2)]
    await seen("set-up-done", await me.press(again[0], "Skip"))
    await me.press(again[1], 0)
    await world.services.configure(world.server.id, zone="UTC")
    await world.deliver()
    await seen("daily-post-empty", world.posts()[-1])
    screen = await me.slash("escalator-admin")
    await seen("admin-picker", screen := await me.choose(screen, "Daily post"))
    screen = await me.press(screen, "Turn off")
    for setting in ("Hour of the daily post", "Champion's role", "Practice boards", "Language"):
        screen = await me.press(await me.choose(screen, setting), "Cancel")
    screen = await me.choose(await me.choose(screen, "Hour of the daily post"), "9")
    await seen("admin-zone", screen := await me.choose(screen, "Time zone"))
    await me.type_into(me.actor.click(screen.message, custom_id=screen.id_of("Time zone")), "UTC")


async def _dailies(world, me, seen):
    changes = {"recap_channel": me.channel, "timezone": "Europe/London"}
    await seen("admin", await me.slash("escalator-admin", panel=me.channel, **changes))
    others = [world.person(name) for name in ("ace_high", "stairs", "lucky", "drawmore")]
    handles = ("kingpin", "onestep", "talon", "peakclimb", "nines", "downhill", "twofour", "apex")
    extras, deal = [*map(world.person, handles)], (await world.daily(TODAY)).deal
    for number, extra in enumerate(extras):
        await world.play_daily_unseen(extra, finished(deal, best_line(deal)[: 4 + 3 * number], max))
    await seen("daily", await me.press(await me.slash("escalator-leaderboard"), "Play today"))
    night_owl = world.person("nightowl")
    await night_owl.slash("escalator-daily")
    for day in (TODAY, TODAY + 1):
        await world.run_tasks()
        deal = (await world.daily(day)).deal
        for person, good in zip(others, (60 - 25 * (day % 2), 38, 24, 24), strict=True):
            await world.play_daily_unseen(person, finished(deal, best_line(deal)[:good], max))
        if day == TODAY:
            first_post = next(post for post in world.posts() if ":daystandings:" in str(post.rows))
            set_date(world.clock, TODAY + 1, minutes=5)
            await seen("midnight", board := await night_owl.slash("escalator-daily"), night_owl)
            await seen("midnight-end", await world.skip_to_end(night_owl, board), night_owl)
            world.clock.advance(hours=3)
    await seen("after-midnight", board := await me.slash("escalator-daily"))
    await me.give_up(await me.press(board, "Resume"))
    await seen(
        "daily-end",
        end := await world.skip_ahead(me, board, finished(deal, best_line(deal)[:12], max)),
    )
    await seen("daily-question", await me.press(end, "Review"))
    await seen("compare-question", question := await me.press(end, "Compare"))
    await seen("daily-second-chance", board := await me.press(end, "Second chance"))
    await seen("daily-cleared", cleared := await me.tap_out(board))
    await seen("compare", comparison := await me.press(question, "Answer"))
    await seen("compare-winner", comparison := await me.pick(comparison, str(others[0].id)))
    await seen("daily-end-rival", await me.slash("escalator-daily"))
    await me.press(comparison, "Remove rival")
    await seen("daily-review", review := await me.press(end, "Review"))
    await seen("daily-replay", await me.press(review, "Replay"))
    await seen("share", post := await me.press(cleared, "Share"))
    await me.press(post, "How to play")
    await seen("standings-today", standings := await me.press(end, "Standings"))
    await seen("standings", standings := await me.choose(standings, "This week"))
    if (standings := await me.press(standings, "Next")).control("My place")["disabled"]:
        standings = await me.press(standings, "Previous")
    await me.press(standings, "My place")
    await _puzzles(world, me, seen)
    await seen("inspect", await me.slash("escalator-admin", inspect=others[0].actor))
    world.clock.advance(days=1, hours=12)
    await world.run_tasks()
    for person, good in zip(others, (20, 60, 35), strict=False):
        deal = (await world.daily(TODAY + 2)).deal
        await world.play_daily_unseen(person, finished(deal, best_line(deal)[:good], max))
    world.clock.advance(minutes=1)
    await world.run_tasks()
    await seen("daily-post", world.posts(me.channel)[-1])
    await seen("standings-of-a-post", standings := await me.press(first_post, "Standings"))
    await me.press(await me.press(standings, "My place"), "Previous")
    await seen("not-a-date", question := await me.slash("escalator-daily", date="x"))
    await me.choose(question, str(TODAY))
    await seen("panel", next(post for post in world.posts() if ":puzzle:" in str(post.rows)))
    await seen("archive", board := await me.slash("escalator-daily", date="yesterday"))
    await seen("best-line", await me.press(board, "Best line"))
    await seen("which-friday", question := await me.slash("escalator-daily", date="friday"))
    await me.press(question, next(n for n in (0, 1) if ":archive:" in question.id_of(n)))
    await world.play_daily_unseen(me, best_line((await world.daily(TODAY + 2)).deal))
    await seen("share-won", await me.press(await me.slash("escalator-daily"), "Share"))
    world.clock.advance(days=3)
    await world.run_tasks()
    await seen("champion", world.posts(me.channel)[-1])
    for person in (*others, *extras):
        shown = await me.slash("escalator-admin", hide=person.actor)
    await seen("hidden", listing := await me.press(shown, "List hidden"))
    await me.press(listing, "Next")


async def _together(world, me, seen):
    world.clock.advance(minutes=5)
    rivals = [world.person(name) for name in ("quickstep", "runmaker", "slowpoke")]
    await add_known_race_deal(world.db)
    await seen("race-new", post := await me.press(await me.slash("escalator-help"), "Race"))
    await seen("race-board", board := await me.press(post, "Join"))
    for rival, taps in zip(rivals, (99, 17, 6), strict=True):
        theirs = await rival.press(post, "Join")
        world.clock.advance(seconds=47)
        await world.skip_ahead(rival, theirs, WINNING_TAPS[:taps])
    await world.run_tasks()
    await seen("race", world.latest(post))
    await seen("race-finished", end := await world.skip_ahead(me, board, WINNING_TAPS))
    await me.press(await me.press(end, "Standings"), "Refresh")
    await rivals[0].press(post, "End race")
    await race_store.update(world.db, (await race_store.running(world.db))[0], editable=False)
    await world.run_tasks()
    await me.press(world.latest(post), "Refresh")
    world.clock.advance(minutes=10)
    await world.run_tasks()
    await seen("race-over", post := world.latest(post))
    await seen("race-result", await rivals[1].press(post, "Result"), rivals[1])
    await seen("race-review", review := await me.press(post, "Review"))
    await seen("race-compare", comparison := await me.press(review, "Compare"))
    await seen("their-game", theirs := await me.press(comparison, "Their game"))
    await me.press(await me.press(theirs, "›"), "Compare")
    await seen("race-table", await me.press(end, "Standings"))
    await add_known_race_deal(world.db)
    rematch = await me.press(post, "Rematch")
    await seen("rematch", note := await rivals[0].press(post, "Rematch"), rivals[0])
    await rivals[0].press(note, "Standings")
    await rivals[1].press(rematch, "Join")
    await seen("race-end-question", question := await me.press(rematch, "End race"))
    await me.press(await me.press(rematch, "End race"), "Cancel")
    late = await me.press(rematch, "End race")
    await me.press(question, "Void")
    await me.press(late, "End with results")
    await world.run_tasks()
    await seen("race-cancelled", world.latest(rematch))
    board = await me.slash(deal="370", together=True)
    await seen("together", board := await rivals[1].press(board, board.moves[0]))
    await seen("together-end", await rivals[0].tap_out(board))
    await rivals[0].slash("escalator-leaderboard")
    await seen("race-stats", await me.slash("escalator-stats", player=rivals[0].actor))


async def _divisions(world, me, seen):
    """A week and a half on a server of 270."""
    first = (
        "ace",
        "stair",
        "peak",
        "card",
        "run",
        "king",
        "queen",
        "stock",
        "pile",
        "suit",
        "top",
        "low",
    )
    second = ("way", "fox", "climber", "wise", "ling", "hopper", "smith", "ster", "lift", "step")
    names = [f"{a}{b}{ending}" for ending in ("", "_9", "27") for a in first for b in second][:270]
    crowd = [world.player(world.person(name)) for name in names]
    await world.services.departures.joined([world.server.id])  # or their listings would lapse
    monday = days.monday_of(days.today(world.clock(), "UTC")) + 7
    for day, mine in ((monday, 1500), (monday + 7, 1690)):
        for number, who in enumerate([*crowd[: 270 if day == monday else 260], world.player(me)]):
            score = mine if who.id == me.id else 300 + number * (day - 3) * 37 % 1400 // 10 * 10
            await add_result(world.db, who, day, score, finished=number)
        set_date(world.clock, day + 7, hours=10)
        await world.run_tasks()
    await seen("division-post", post := world.posts(me.channel)[-1])
    await seen("division-winners", winners := await me.press(post, "Division winners"))
    await me.press(winners, "Next")
    await seen("division-news", board := await me.press(post, "Play today"))
    today = await world.daily(monday + 14)
    deal = today.deal
    lines = [finished(deal, best_line(deal)[:good], max) for good in range(0, 44, 2)]
    for number, who in enumerate(crowd):
        await add_try(world.db, who, today, lines[number * 7 % len(lines)])
    end = await world.skip_to_end(me, await world.skip_ahead(me, board, best_line(deal)[:20]), max)
    await seen("division-end", end)
    comparison = await me.press(await me.press(end, "Compare"), "Answer")
    await seen("compare-crowd", comparison)
    await me.pick(comparison, world.members[names[0]].actor, row=1)
    await seen("division", table := await me.press(end, "Standings"))
    await seen("last-week", await me.choose(table, "Last week"))
    await seen("champions", await me.choose(table, "Champions"))
    await me.press(post, "Standings")


async def _looking_back(world, me, seen):
    """A month and a half of practice, in which the player improves."""
    who = world.player(me)
    deals = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[100:134]
    for number, deal in enumerate(deals):
        world.clock.advance(hours=31)
        line = finished(deal, best_line(deal)[: 8 + number + number * 7 % 11], max)
        await play(world.services, who, await world.services.deal(who, deal=str(deal)), line)
    world.clock.advance(minutes=2)
    await world.services.get(LookAheads).work_through_due()
    await seen("stats", stats := await me.slash("escalator-stats"))
    await me.press(stats, "Best score")
    await seen("games", games := await me.press(stats, "Games"))
    await me.press(await me.press(games, "Next"), "Previous")
    await me.choose_game(await me.choose(games, "Dailies"), 0)
    await seen("stats-practice", stats := await me.choose(stats, "Practice"))
    stats = await me.choose(stats, "Dailies")
    await seen("stats-dailies", await me.press(stats, 2))  # 90 days


async def _reminders(world, me, seen):
    await seen("reminder", screen := await me.set("Reminder"))
    await seen("reminder-on", screen := await me.press(screen, "This time"))
    await me.choose(screen, "0")
    await world.run_tasks()
    world.clock.advance(days=1, hours=9)  # today's daily has been played
    await world.run_tasks()
    reminder_message = world.dms(me)[-1]
    await world.in_dm(me).press(reminder_message, "Play")
    await world.in_dm(me).press(reminder_message, "Stop")


async def _advice(world, me, board, seen):
    """The tallest screens of a style. The review's line is one of the longest."""
    await seen("hint-lost", hint := await me.press(await me.play(board, "7777"), "Hint"))
    await seen("give-up", question := await me.press(hint, "Give up"))
    await seen("lost", await me.press(question, "Give up"))
    end = await me.give_up(await me.press(await me.slash(deal=DRAWING_LOSES), "Draw"))
    await seen("review", await me.review(end))
    await seen("second-chance", await me.press(end, "Second chance"))
    board = await me.play(await me.slash(deal="324826", mode="pyramid-golf", private=True), "7777")
    await seen("face-down", board)
    board = await me.slash("escalator-puzzle", number="6505")
    await seen("puzzle", board)
    await seen("missed", await me.play(board, taps_for(board, miss=True)))


async def _settings(world, me, seen):
    await seen("settings", settings := await me.slash("escalator-settings"))
    await me.choose(
        settings, next(o["value"] for o in settings.control(0)["options"] if o["default"])
    )
    for style in ("Spoken", "Picture", "Plain", "Text"):
        name = style.lower()
        await seen(f"settings-{name}", settings := await me.set(style))
        board = await me.slash(deal=DEAL, private=True)
        await seen(name, board := await world.skip_ahead(me, board, best_line(NORMAL)[:9]))
        if style in ("Picture", "Text"):
            await _advice(
                world, me, board, lambda what, screen, name=name: seen(f"{name}-{what}", screen)
            )
    await me.press(settings, "Export")
    await seen("delete", question := await me.press(settings, "Delete"))
    await me.press(await me.press(await me.press(question, "Cancel"), "Delete"), "Delete")


async def tour(world, visit):
    """`visit` gets each screen's name, the screen, and who sees it."""
    me = world.person("player", admin=True)

    async def seen(name, screen, person=me):
        world.clock.advance(seconds=20)  # or the cooldown would take this for a flood
        await visit(name, screen, person)

    await _practice(world, me, seen)
    await _lesson(me, seen)
    await _setting_up(world, me, seen)
    await _dailies(world, me, seen)
    await _reminders(world, me, seen)
    await _together(world, me, seen)
    await _divisions(world, me, seen)
    await _looking_back(world, me, seen)
    await _settings(world, me, seen)
