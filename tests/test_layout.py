"""What holds of every feature, present and to come."""

import ast
import re
from dataclasses import fields, is_dataclass
from datetime import date
from importlib import import_module
from string import Formatter

from babel.messages.extract import extract_from_dir

from bot.cli.assembly import cogs
from bot.engine.rules import IllegalMove
from bot.errors import Refused, Unreadable
from bot.features.coach.model import OutdatedReview
from bot.features.race.model import RematchIsOn
from bot.features.together.model import TapTooLate
from bot.game.kinds import Kind
from bot.game.refusals import NotYours, Stale
from bot.platform.discord.custom_ids import Action
from bot.platform.outbox import Topic
from bot.text.typed_dates import NotADate, TodayOrLastWeek
from tests.support.services import KINDS
from tests.support.sources import ROOT, SOURCES, module_name, strings

WORDLESS = [p for p in SOURCES if {"service", "store", "model"} & {p.stem, p.parent.name}]
WORDLESS = [path for path in WORDLESS if path.parent.name != "config"]


def descendants(cls):
    return [each for child in cls.__subclasses__() for each in (child, *descendants(child))]


def test_every_insert_names_its_columns():
    scripts = [path.read_text("utf-8") for path in (*SOURCES, *ROOT.glob("bot/**/*.sql"))]
    after_table = re.findall(r"INSERT INTO \S+\s+(\S+)", "\n".join(scripts))
    assert after_table and all(word.startswith("(") for word in after_table), after_table


def test_services_hold_no_sentence_and_no_markup():
    prose = re.compile(r"\b[A-Z][a-z]+ [a-z]+ |[a-z]{2}[.?!]$|\*\*|`|<[t#@]")
    assert len(WORDLESS) > 20
    assert [
        text for path in WORDLESS for text in strings(path.read_text("utf-8")) if prose.search(text)
    ] == []


def test_nothing_asks_which_kind_a_game_is():
    asking = re.compile(r"\.kind(\.name)? (is|==|!=|in|not in) |match \w+\.kind|kind = '")
    assert [path for path in SOURCES if asking.search(path.read_text("utf-8"))] == []


def declared(kind):
    modules = [import_module(module_name(path)) for path in SOURCES]
    return {
        value for module in modules for value in vars(module).values() if isinstance(value, kind)
    }


def test_every_declared_button_has_a_handler(services):
    assert declared(Action) == {route.action for route in services.bot.router.routes.values()}


def test_every_declared_topic_has_a_sender(services):
    assert {topic.name for topic in declared(Topic)} == set(services.bot.outbox_sender.topics)


def test_every_declared_kind_of_game_is_installed():
    assert declared(Kind) == set(KINDS.values())


def test_every_cog_file_belongs_to_a_feature():
    files = {path.stem for path in ROOT.glob("cogs/*.py")} - {"__init__", "base"}
    assert files == {cog.__module__.removeprefix("cogs.") for cog in cogs()}


def test_every_module_and_class_says_what_it_is():
    """ruff asks this only of public ones."""
    trees = {path: ast.parse(path.read_text("utf-8")) for path in SOURCES}
    silent = [
        (path.name, getattr(node, "name", None))
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert silent == []


def test_every_refusal_has_fields_or_nothing_and_a_view_words_it(services):
    examples = {date: date(2026, 3, 4), list[date]: [date(2026, 3, 4)] * 2, list[str]: ["UTC"]}
    # A cog answers these with a board or a button, and not with words alone.
    by_cogs = {Stale, NotYours, OutdatedReview, TodayOrLastWeek, TapTooLate, RematchIsOn, NotADate}
    refusals = set(descendants(Refused) + descendants(Unreadable)) - by_cogs
    assert IllegalMove in refusals and len(refusals) > 20
    for refusal in refusals:
        values = [examples.get(f.type, 3) for f in fields(refusal)] if is_dataclass(refusal) else []
        assert services.bot.error_handler.explain(refusal(*values)), refusal


def test_babel_finds_the_text_and_each_message_is_whole():
    found = [entry[2] for folder in ("bot", "cogs") for entry in extract_from_dir(ROOT / folder)]
    messages = {text for entry in found for text in ([entry] if isinstance(entry, str) else entry)}
    assert {"Draw", "{count} players", "Games, wins and streaks"} <= messages
    for message in messages:
        assert message == message.strip() and not message.startswith((",", ".", ":"))
        names = [name for _, name, _, _ in Formatter().parse(message) if name is not None]
        assert all(name.isidentifier() for name in names), message
