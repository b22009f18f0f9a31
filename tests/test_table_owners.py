"""A table has one owner. Only that owner writes it, and only later features read it."""

import ast
import re
from importlib import import_module

from bot.cli.assembly import PLATFORM_TABLES, features
from bot.features import FEATURES
from bot.platform.database.tables import StoredTable
from tests.support.sources import SOURCES, module_name, strings

PACKAGES = ["bot.game", *(f"bot.features.{name}" for name in FEATURES)]
OWNED = {"bot.platform": PLATFORM_TABLES} | {
    package: feature.tables for package, feature in zip(PACKAGES, features(), strict=True)
}
OWNER = {table.name: package for package, tables in OWNED.items() for table in tables}
WRITES = r"\b(?:INSERT INTO|UPDATE|DELETE FROM)\s+(\w+)"
READS = r"\b(?:FROM|JOIN)\s+(\w+)"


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


def test_no_feature_reads_a_table_of_a_later_one():
    order = list(OWNED)
    for path in filter(package_of, SOURCES):
        package = package_of(path)
        for table in foreign_tables(READS, path.read_text("utf-8"), package):
            assert order.index(OWNER[table]) < order.index(package), (path, table)


def test_no_service_view_delivery_or_cog_holds_sql():
    others = [p for p in SOURCES if {"service", "views", "delivery", "cogs"} & {*p.parts, p.stem}]
    sql = [p for p in others if foreign_tables(READS, p.read_text("utf-8"), "nobody")]
    sql += [p for p in others if foreign_tables(WRITES, p.read_text("utf-8"), "nobody")]
    assert len(others) > 50 and sql == []


def test_the_checks_see_a_foreign_write_and_a_foreign_read():
    source = 'sql = f"UPDATE games SET closes_at = 0 WHERE id IN (SELECT game FROM racers {x})"'
    assert foreign_tables(WRITES, source, "bot.features.race") == {"games"}
    assert foreign_tables(READS, source, "bot.game") == {"racers"}
