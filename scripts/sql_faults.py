"""Plant one wrong rule at a time in the SQL, which mutmut cannot read, and see the tests fail."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
# By file: the right text, and the wrong text to put in its place.
FAULTS = {
    "bot/game/store/games.py": [
        ("WHERE id = $1 AND revision = $2 - 1", "WHERE id = $1"),
        ("AND revision = new.column2 - 1", ""),
        (", expires_at = NULL", ""),
        ("AND new.column5 =", "AND 2 >="),
        ("COALESCE(touched, id) DESC", "id DESC"),
        ("WHERE player = $1 AND outcome IS NULL", "WHERE player = $1"),
        ("AND outcome IS NULL AND assisted = 0", "AND assisted = 0"),
        ("assisted = assisted | $4", "assisted = $4"),
    ],
    "bot/game/store/servers.py": [
        ("h.server = m.server AND ", ""),
        ("DO UPDATE SET name = $3", "DO NOTHING"),
        ("DELETE FROM hidden WHERE server = $1", "DELETE FROM hidden WHERE $1 > 0"),
        ("AND digest = $3", "AND digest = '' || $3 || 'x'"),
    ],
    "bot/features/daily/store.py": [
        ("score IS NULL AND day <= $1", "score IS NULL AND day < $1"),
        ("fatal_move = $5 WHERE day = $2", "fatal_move = $5 WHERE day <= $2"),
        ("spent_tries WHERE day <= $1", "spent_tries WHERE day >= $1"),
        ("WHERE m.player = $1", "WHERE $1 > 0"),
    ],
    "bot/features/standings/store.py": [
        ("WHEN score > $4", "WHEN score >= $4"),
        ("score DESC, finished, player LIMIT", "score DESC, player LIMIT"),
        ("score_counts.players + excluded.players", "excluded.players"),
        ("(finished, player) < ($5, $6)", "(finished, player) <= ($5, $6)"),
        ("WHEN score = best", "WHEN outcome = 'won'"),
        ("MAX(longest_run)", "MIN(longest_run)"),
    ],
    "bot/features/challenge/store.py": [
        ("SELECT RANK()", "SELECT DENSE_RANK()"),
        ("ORDER BY score DESC, assisted, player LIMIT", "ORDER BY player LIMIT"),
        ("id = $1 AND player = $2", "id = $1 AND $2 < 0"),
    ],
}


def survives(folder: Path, file: str, right: str, wrong: str) -> bool:
    source = (ROOT / file).read_text("utf-8")
    if source.count(right) != 1:
        sys.exit(f"{file} no longer holds {right!r} exactly once")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
    tests = settings["pytest_add_cli_args_test_selection"]
    (folder / file).write_text(source.replace(right, wrong), "utf-8")
    run = [sys.executable, "-B", "-m", "pytest", "-xq", *tests]
    status = subprocess.run(run, cwd=folder, capture_output=True, check=False).returncode
    (folder / file).write_text(source, "utf-8")
    if status > 1:
        sys.exit(f"pytest could not run (status {status})")
    return status == 0


def main() -> None:
    planted = [(file, *fault) for file, faults in FAULTS.items() for fault in faults]
    with TemporaryDirectory() as scratch:
        skipped = shutil.ignore_patterns(".*", "__pycache__", "mutants")
        folder = shutil.copytree(ROOT, Path(scratch) / "copy", ignore=skipped)
        survivors = [fault for fault in planted if survives(folder, *fault)]
    for file, right, wrong in survivors:
        print(f"Survived: {file}: {right!r} as {wrong!r}")
    print(f"{len(planted) - len(survivors)} of {len(planted)} SQL faults were caught")
    sys.exit(bool(survivors))


if __name__ == "__main__":
    main()
