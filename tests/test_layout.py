"""What holds of every feature, present and to come."""

import ast
import re
from dataclasses import fields, is_dataclass
from datetime import date
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

from bot.engine.rules import IllegalMove
from bot.errors import Refused, Unreadable
from bot.features.coach.model import OutdatedReview
from bot.features.race.model import RematchIsOn
from bot.features.together.model import TapTooLate
from bot.game.refusals import NotYours, Stale
from bot.platform.discord.custom_ids import Action
from bot.text.typed_dates import TodayOrLastWeek

ROOT = Path(__file__).parents[1]
SOURCES = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]
WORDLESS = [p for p in SOURCES if {"service", "store", "model"} & {p.stem, p.parent.name}]
WORDLESS = [path for path in WORDLESS if path.parent.name != "config"]


def strings(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


def descendants(cls):
    return [each for child in cls.__subclasses__() for each in (child, *descendants(child))]


def test_every_insert_names_its_columns():
    scripts = [path.read_text("utf-8") for path in (*SOURCES, *ROOT.glob("bot/**/*.sql"))]
    after_table = re.findall(r"INSERT INTO \S+\s+(\S+)", "\n".join(scripts))
    assert after_table and all(word.startswith("(") for word in after_table), after_table


def test_services_hold_no_sentence_and_no_markup():
    prose = re.compile(r"\b[A-Z][a-z]+ [a-z]+ |[a-z]{2}[.?!]$|\*\*|`|<[t#@]")
    assert len(WORDLESS) > 20
    assert [text for path in WORDLESS for text in strings(path) if prose.search(text)] == []


def test_nothing_asks_which_kind_a_game_is():
    asking = re.compile(r"\.kind(\.name)? (is|==|!=|in|not in) |match \w+\.kind|kind = '")
    assert [path for path in SOURCES if asking.search(path.read_text("utf-8"))] == []


def test_every_declared_button_has_a_handler(services):
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in SOURCES]
    declared = {
        value
        for name in names
        if name.endswith(".buttons")
        for value in vars(import_module(name)).values()
        if isinstance(value, Action)
    }
    assert declared == {route.action for route in services.bot.router.routes.values()}
    with pytest.raises(ValueError, match="Two actions"):
        services.bot.router.add(Action("move"), print)


def test_every_refusal_has_fields_or_nothing_and_a_view_words_it(services):
    examples = {date: date(2026, 3, 4), list[date]: [date(2026, 3, 4)] * 2, list[str]: ["UTC"]}
    # A cog answers these with a board or a button, and not with words alone.
    by_cogs = {Stale, NotYours, OutdatedReview, TodayOrLastWeek, TapTooLate, RematchIsOn}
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
