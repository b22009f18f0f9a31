"""The bot's source files, for tests that read them."""

import ast
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")])


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def strings(source):
    """Every string in some source code, except its docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


def declared(kind):
    """Every value of this type that any module names."""
    modules = [import_module(module_name(path)) for path in SOURCES]
    values = (value for module in modules for value in vars(module).values())
    return {value for value in values if isinstance(value, kind)}
