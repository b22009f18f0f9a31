"""A table has one owner. Only that owner writes it, and another's join to it is declared."""

import ast
import re
from importlib import import_module

import pytest

from bot.features import FEATURES
from bot.game.feature import FEATURE as CORE
from bot.platform import installation, journal, outbox, pace, shards
from bot.platform.database.tables import StoredTable
from tests.support.sources import SOURCES, module_name, strings

OWNED = {
    "bot.platform": (
        *installation.TABLES,
        outbox.OUTBOX,
        journal.JOURNAL,
        pace.PACE,
        shards.SHARDS,
    ),
    "bot.game": CORE.tables,
    **{
        f"bot.features.{name}": import_module(f"bot.features.{name}.feature").FEATURE.tables
        for name in FEATURES
    },
}
OWNER = {table.name: package for package, tables in OWNED.items() for table in tables}
WRITES = r"\b(?:INSERT INTO|UPDATE|DELETE FROM)\s+(\w+)"
READS = r"\b(?:FROM|JOIN)\s+(\w+)"
STORES = [path for path in SOURCES if "store" in (path.stem, path.parent.name)]


def package_of(path):
    return next((each for each in OWNED if f"{module_name(path)}.".startswith(f"{each}.")), None)


def foreign_tables(pattern, source, package):
    named = {name for text in strings(source) for name in re.findall(pattern, text)}
    return {name for name in named if OWNER.get(name, package) != package}


def foreign_writes(path):
    """By SQL, or by calling a method of another owner's table."""
    source, package = path.read_text("utf-8"), package_of(path)
    found = foreign_tables(WRITES, source, package)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and re.match("insert|upsert|update|delete", node.attr):
            table = resolved(node.value, vars(import_module(module_name(path))))
            if isinstance(table, StoredTable) and OWNER[table.name] != package:
                found.add(table.name)
    return found


def resolved(node, names):
    if isinstance(node, ast.Attribute):
        return getattr(resolved(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def test_only_its_owner_writes_a_table():
    assert {module_name(path): found for path in SOURCES if (found := foreign_writes(path))} == {}


@pytest.mark.parametrize("path", STORES, ids=module_name)
def test_a_store_declares_exactly_the_other_owners_tables_that_it_reads(path):
    declared = getattr(import_module(module_name(path)), "JOINS", ())
    assert foreign_tables(READS, path.read_text("utf-8"), package_of(path)) == set(declared)


def test_only_stores_and_the_platform_hold_sql():
    others = [p for p in SOURCES if p not in STORES and package_of(p) != "bot.platform"]
    sql = [p for p in others if foreign_tables(READS, p.read_text("utf-8"), "nobody")]
    sql += [p for p in others if foreign_tables(WRITES, p.read_text("utf-8"), "nobody")]
    assert len(others) > 100 and sql == []


def test_the_checks_see_a_foreign_write_and_a_foreign_read():
    source = 'sql = f"UPDATE games SET closes_at = 0 WHERE id IN (SELECT game FROM racers {x})"'
    assert foreign_tables(WRITES, source, "bot.features.race") == {"games"}
    assert foreign_tables(READS, source, "bot.game") == {"racers"}
