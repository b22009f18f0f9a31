"""Plant one wrong rule at a time in the stores' SQL, which mutmut cannot read, and run the tests.

With arguments, only the stores whose paths contain one of them are tried.
"""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
SECONDS = 180

_TERM = r"(?:\w+\([^()]*\)|'\{?[\w.]*\}?'|\{[^{}]*\}|[\w.$]+(?: [-+] \d+)?)"
_CONDITION = rf"{_TERM} (?:(?:=|<>|<=|>=|<|>) {_TERM}|IS (?:NOT )?NULL|BETWEEN \S+ AND \$\d)"
_CALL = r"(?:NOT )?\{(?:is_hidden|not_departed|kind_among|_SETTLED)[^{}]*\}"
# Each pattern, and the fault to put in its place.
FAULTS = {
    rf"(?:(?<=WHERE )|(?<=AND ))({_CONDITION}|{_CALL})": r"(\1 OR 1 = 1)",
    r" ([<>])= ": r" \1 ",
    r" ([<>]) ": r" \1= ",
    r" DESC\b": "",
    r"\bMAX\(": "MIN(",
    r"\bRANK\(": "DENSE_RANK(",
}


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One file's source with one rule made wrong."""

    file: Path
    source: str
    description: str


def _sql_lines(source: str) -> set[int]:
    """The numbers of the lines that hold a string, other than a docstring."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    return {
        line
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
        if " " in node.value
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }


def faults_in(file: Path) -> Iterator[Fault]:
    source = (ROOT / file).read_text("utf-8")
    sql_lines = _sql_lines(source)
    for pattern, replacement in FAULTS.items():
        for match in re.finditer(pattern, source):
            line = source.count("\n", 0, match.start()) + 1
            wrong = match.expand(replacement)
            if line in sql_lines:
                yield Fault(
                    file=file,
                    source=source[: match.start()] + wrong + source[match.end() :],
                    description=f"{file}:{line}: {match[0].strip()!r} as {wrong.strip()!r}",
                )


def tests_of(store: Path) -> list[str]:
    """The tests that must notice: the owner's, and the standings' where they use its queries."""
    if store.is_relative_to("bot/game"):
        return ["tests/game", "tests/features/standings"]
    if store.is_relative_to("bot/features/daily"):
        return ["tests/features/daily", "tests/features/standings"]
    feature = store.relative_to("bot/features").with_suffix("").parts[0]
    return [f"tests/features/{feature}"]


def survives(folder: Path, fault: Fault) -> bool:
    """Whether the store's tests pass with this fault in it."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
    selection = settings["pytest_add_cli_args_test_selection"]
    tests = tests_of(fault.file)
    run = [sys.executable, "-m", "pytest", "-xq", *tests, *selection[selection.index("-k") :]]
    (folder / fault.file).write_text(fault.source, "utf-8")
    # Python would take two faults of one size, written within a second, for the same file.
    shutil.rmtree(folder / fault.file.parent / "__pycache__", ignore_errors=True)
    try:
        ran = subprocess.run(run, cwd=folder, capture_output=True, check=False, timeout=SECONDS)
        status = ran.returncode
    except subprocess.TimeoutExpired:
        status = 1  # the fault made a loop endless, which a test run would show
    shutil.copy(ROOT / fault.file, folder / fault.file)
    if status > 1:
        sys.exit(f"pytest could not run (status {status}) with {fault.description}")
    return status == 0


def main(wanted: list[str]) -> None:
    features = ROOT.glob("bot/features/**/*.py")
    stores = [file for file in features if "SELECT " in file.read_text("utf-8")]
    stores += [*ROOT.glob("bot/game/store/*.py"), ROOT / "bot/game/post_limit.py"]
    files = [file.relative_to(ROOT) for file in sorted(stores)]
    files = [file for file in files if any(part in str(file) for part in wanted or [""])]
    faults = [fault for file in files for fault in faults_in(file)]
    caught = 0
    with TemporaryDirectory() as scratch:
        skipped = shutil.ignore_patterns(".*", "__pycache__", "mutants")
        folder = shutil.copytree(ROOT, Path(scratch) / "copy", ignore=skipped)
        for fault in faults:
            if survives(folder, fault):
                print(f"Survived: {fault.description}", flush=True)
            else:
                caught += 1
    print(f"{caught} of {len(faults)} SQL faults were caught")


if __name__ == "__main__":
    main(sys.argv[1:])
