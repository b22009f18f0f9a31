import re

import pytest

from bot.cli.demo_server.simulator import with_locales
from bot.features.daily.service.archive import read_day
from bot.features.daily.views import daily_title, date_words
from bot.game.days import date_of
from bot.game.store import players as player_store
from bot.platform.discord.registration import register
from bot.text.formats import short_date
from bot.text.language import _, language_for, using_language
from bot.text.typed_dates import AmbiguousDate, NotADate, TodayOrLastWeek
from bot.text.typed_languages import language_names
from tests.support.clock import TODAY
from tests.support.languages import SHIPPED, playing_in
from tests.support.lines import NORMAL
from tests.support.racing import add_known_race_deal

# Today is Wednesday 4 March.
DATES = {
    "03-03": {
        "es": "ayer",
        "pt-BR": "Ontem",
        "de": "gestern",
        "fr": "hier",
        "ru": "вчера",
        "tr": "DÜN",
        "ja": "昨日",
    },
    "03-02": {
        "es": "el lunes pasado",
        "pt-BR": "segunda-feira",
        "de": "letzten Montag",
        "fr": "lundi dernier",
        "ru": "в понедельник",
        "tr": "Pazartesi",
        "ja": "月曜",
    },
    "03-01": {
        "es": "hace 3 días",
        "pt-BR": "1 de março",
        "de": "vor 3 Tagen",
        "fr": "1er mars",
        "ru": "3 дня назад",
        "tr": "pazar günü",
        "ja": "3日前",
    },
    "02-25": {
        "es": "25 de febrero",
        "pt-BR": "quarta passada",
        "de": "25. Februar",
        "fr": "25 févr. 2026",
        "ru": "в прошлую среду",
        "tr": "25 Şubat",
        "ja": "この前の水曜日",
    },
    "02-03": {
        "es": "mar, 3 feb",
        "pt-BR": "Feb 3",
        "de": "Di., 3.2.",
        "fr": "mardi 3/2",
        "ru": "3 февраля",
        "tr": "3 şubat salı",
        "ja": "２０２６年２月３日",
    },
}


def read(text, code):
    with using_language(language_for(code)):
        return str(date_of(read_day(text, TODAY, date_words())))


@pytest.mark.parametrize(
    ("code", "text", "meant"), [(c, t, d) for d, texts in DATES.items() for c, t in texts.items()]
)
def test_dates_in_the_players_language(code, text, meant):
    assert read(text, code) == f"2026-{meant}"


@pytest.mark.parametrize("code", SHIPPED)
def test_english_and_our_own_dates_and_titles_are_read_too(code):
    assert read("yesterday", code) == "2026-03-03" and read("last monday", code) == "2026-03-02"
    with using_language(language_for(code)):
        written = [(day, short_date(date_of(day))) for day in range(TODAY - 60, TODAY, 6)]
        written += [(50, daily_title(50)), (50, daily_title(50).partition(" ·")[0])]
    assert [read(text, code) for _, text in written] == [str(date_of(day)) for day, _ in written]


def test_english_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDate):
        read("on 1/2", "en")


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("de", "1.2.", "2026-02-01"),
        ("de", "04.03.2026", "2026-03-04"),
        ("de", "am 1.2.2026", "2026-02-01"),
        ("de", "2/25", "2026-02-25"),
        ("fr", "le 1/2/26", "2026-02-01"),
        ("ja", "1/2", "2026-01-02"),
        ("ja", "26/2/1", "2026-02-01"),
        ("ja", "4日", "2026-03-04"),
        ("ja", "５日", "2026-02-05"),
        ("ja", "4日前", "2026-02-28"),
        ("ja", "６２", "2026-03-03"),
        ("ru", "№62", "2026-03-03"),
        ("tr", "SALI", "2026-03-03"),
        ("tr", "PAZARTESI", "2026-03-02"),
        ("tr", "PAZARTESİ", "2026-03-02"),
    ],
)
def test_a_date_is_read_in_the_languages_own_order_and_casing(code, text, meant):
    assert read(text, code) == meant


@pytest.mark.parametrize("code", ["de", "es-ES", "fr", "ja", "pt-BR", "ru", "tr"])
def test_the_word_that_the_date_option_suggests_is_accepted(code):
    with using_language(language_for(code)):
        description = _("A past daily to play unranked: a date, “yesterday” or its number")
    assert read(re.search(r"[„«“「]\s*(\w+)", description)[1], code) == "2026-03-03"


def test_other_words_are_refused_or_asked_about():
    with pytest.raises(TodayOrLastWeek):
        read("Mittwoch", "de")
    for code, text in (("de", "bald"), ("de", "März"), ("ja", "13月1日"), ("en", "gestern")):
        with pytest.raises(NotADate):
            read(text, code)


async def test_a_choice_in_settings_beats_discords_language_everywhere(world, alice, bob):
    with playing_in("de"):
        board = await alice.slash(deal=f"Blatt #{NORMAL}")
        assert board.labels[7] == "Ziehen" and f"Blatt #{NORMAL}" in board.text
        assert (
            "Paramètres" in (await alice.choose(await alice.slash("escalator-settings"), "fr")).text
        )
        await world.restart()
        assert "quelqu’un" in (await alice.press(await bob.slash(), 7)).text
        await world.restart()
        assert (board := await alice.press(board, 7)).labels[7] == "Piocher"
        assert "numéro de donne" in (await alice.slash(deal="x")).text
        assert (await world.services.exported(alice))["players"][0]["language"] == "fr"
        await player_store.set_language(
            world.services.db, alice.id, "ja"
        )  # as another process would
        assert (board := await alice.press(board, 7)).labels[7] == "めくる"
        await alice.choose(await alice.slash("escalator-settings"), "auto")
        assert (await alice.press(board, 7)).labels[7] == "Ziehen"


async def test_posts_for_a_whole_server_follow_the_admin_or_else_the_server(world, admin):
    async def posts():
        world.clock.advance(days=1)
        await add_known_race_deal(world.db)
        before = len(world.posts())
        race = await admin.slash("escalator-race")
        assert (await admin.press(race, 0)).labels[7] == "Ziehen"
        await admin.press(await admin.give_up(await admin.slash("escalator-daily")), "Share")
        await admin.challenge(await admin.give_up(await admin.slash(private=True, wrap=True)))
        shared = await admin.press(await admin.slash(together=True), 7)
        await admin.actor.click(shared.message, custom_id=shared.controls[9]["custom_id"])
        world.clock.advance(days=1)
        await world.run_tasks()
        return [world.posts()[0], *world.posts()[before:]]

    with playing_in("de", server="ru"):
        await admin.slash("escalator-admin", recap_channel=world.channel, panel=world.channel)
        await world.run_tasks()
        in_russian = await posts()
        assert "日本語" in (await admin.slash("escalator-admin", language="ja")).text
        in_japanese = await posts()
    assert len(in_russian) == len(in_japanese) == 6
    for shown, script, other in (
        (in_russian, "[а-я]", "[ぁ-ン]"),
        (in_japanese, "[ぁ-ン]", "[а-я]"),
    ):
        for text in (" ".join([post.text, *post.labels]) for post in shown):
            assert re.search(script, text) and not re.search(f"{other}|Zug|Punkte|Spiel", text), (
                text
            )


async def test_a_reminder_comes_in_the_language_that_it_was_asked_in(world, alice):
    with playing_in("tr", server="ru"):
        await alice.choose(await alice.set("Reminder"), "16")
    await world.run_tasks()
    await player_store.set_language(world.services.db, alice.id, "fr")
    world.clock.advance(hours=1)
    await world.run_tasks()
    confirmation, reminder_message = world.dms(alice)
    assert "Hatırlatma" in confirmation.text and "t’attend" in reminder_message.text


@pytest.mark.parametrize("broken", ["{punkte}", "{score", "{score.real}", "{0}", "x" * 300])
async def test_a_broken_entry_falls_back_to_english(alice, edit_catalogue, caplog, broken):
    edit_catalogue("de", lambda text: text.replace('"Punkte **{score}**"', f'"{broken}"'))
    with playing_in("de"):
        board = await alice.press(await alice.slash(), 7)
    assert "Score **0**" in board.text and "Ablage" in board.text and "left out" in caplog.text


async def test_a_file_that_cannot_be_read_is_english(alice, edit_catalogue):
    edit_catalogue("de", lambda text: text.replace("plural=", "plural=(import"))
    with with_locales("de", "de"):
        assert (await alice.slash()).labels[7] == "Draw"


def texts(node):
    yield node
    for child in (*node.get("options", []), *node.get("choices", [])):
        yield from texts(child)


async def test_commands_are_translated_within_the_limits_and_keep_their_names(world):
    tree = world.env.bot.tree
    for command in tree.get_commands():
        payload, total = await command.get_translated_payload(tree, tree.translator), 0
        for node in texts(payload):
            field = "name" if "value" in node else "description"
            translations = node.get(f"{field}_localizations", {})
            assert set(translations) == set(SHIPPED) or node["name"] in language_names().values()
            assert field == "name" or not node.get("name_localizations")
            assert (longest := max(map(len, [node[field], *translations.values()]))) <= 100
            total += longest + len(str(node.get("value", node["name"])))
        assert total <= 8000


async def test_a_changed_translation_is_synced_and_nothing_else_is(world, edit_catalogue, caplog):
    caplog.set_level("INFO")
    await register(world.env.bot.tree, world.db)
    assert "Registered" not in caplog.text
    edit_catalogue("de", lambda text: text.replace("Spiele, Siege und Streaks", "Deine Bilanz"))
    await register(world.env.bot.tree, world.db)
    assert "Registered" in caplog.text
