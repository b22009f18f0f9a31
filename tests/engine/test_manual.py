import doctest
from pathlib import Path


def test_the_example_in_the_manual_runs_as_shown():
    page = Path(__file__).parents[2] / "docs/engine.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert not failed and tried > 10
