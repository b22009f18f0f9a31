"""Importing this loads what every start of the bot would load. See `forking`."""

import gc
from importlib import import_module

from bot.cli import assembly
from bot.features.puzzle.service.puzzles import load_catalogue

for name in ("copies", "doctor", "first_run", "selftest", "serve", "status"):
    import_module(f"bot.cli.{name}")
import_module("bot.platform.database.postgres")
import_module("tests.support.forking")
assembly.features()
assembly.cogs()
load_catalogue()
gc.freeze()
