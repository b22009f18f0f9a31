"""What holds of every feature, present and to come."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_dir

from bot.features import FEATURES
from bot.game.kinds import Kind
from bot.platform.discord.custom_ids import Action
from bot.platform.outbox import Topic
from tests.support.services import KINDS
from tests.support.sources import ROOT, SOURCES, declared, strings

WORDLESS = [p for p in SOURCES if {"service", "store", "model"} & {p.stem, p.parent.name}]
WORDLESS = [path for path in WORDLESS if path.parent.name != "config"]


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


def test_every_declared_button_has_a_handler(services):
    assert declared(Action) == {route.action for route in services.bot.router.routes.values()}


def test_every_declared_topic_has_a_sender(services):
    assert {topic.name for topic in declared(Topic)} == set(services.bot.outbox_sender.topics)


def test_every_declared_kind_of_game_is_installed():
    assert declared(Kind) == set(KINDS.values())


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


def test_babel_finds_the_text_and_each_message_is_whole():
    found = [entry[2] for folder in ("bot", "cogs") for entry in extract_from_dir(ROOT / folder)]
    messages = {text for entry in found for text in ([entry] if isinstance(entry, str) else entry)}
    assert {"Draw", "{count} players", "Games, wins and streaks"} <= messages
    for message in messages:
        assert message == message.strip() and not message.startswith((",", ".", ":"))
        names = [name for _, name, _, _ in Formatter().parse(message) if name is not None]
        assert all(name.isidentifier() for name in names), message


def test_no_view_waits_for_anything():
    views = [path for path in SOURCES if "views" in (*path.parent.parts, path.stem)]
    waiting = re.compile(r"\b(async|await|Awaitable|Coroutine)\b")
    assert len(views) > 20 and [p for p in views if waiting.search(p.read_text("utf-8"))] == []


def test_there_are_at_most_15_features():
    assert len(FEATURES) <= 15


def test_the_benchmarks_load():
    command = [sys.executable, "-m", "benchmarks", "--help"]
    assert "presses" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_no_source_file_lies_deeper_than_a_subject():
    deepest = len(Path("bot/features/FEATURE/SUBJECT/file.py").parts)
    assert [path for path in SOURCES if len(path.relative_to(ROOT).parts) > deepest] == []
