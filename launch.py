#!/usr/bin/env python3
"""Runs escalator-bot from this folder, after installing what it needs into .venv.

    python3 launch.py [COMMAND]    run, if no command is given; --help lists the others
    python3 launch.py --install EXTRA

It keeps to syntax that an old Python can read, so that it can tell that Python what is wrong.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

OLDEST, NEWEST = (3, 11), (3, 15)
# simcord's browser view needs a package that is not yet built for later versions.
NEWEST_FOR_SIMULATOR = (3, 14)
EXTRAS_WITH_SIMULATOR = ("demo", "dev")
NEEDS_FIXING = 78

ROOT = Path(__file__).resolve().parent


def stop(message: str, status: int = NEEDS_FIXING) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def dotted(version: "tuple[object, ...]") -> str:
    return f"{version[0]}.{version[1]}"


def python_in(venv: Path) -> str:
    return str(venv / ("Scripts" if os.name == "nt" else "bin") / "python")


def is_suitable(python: "list[str]", newest: "tuple[int, int]", module: str) -> bool:
    """Whether that command starts a supported Python, which has that module."""
    check = f"import {module}, sys; sys.exit(not {OLDEST} <= sys.version_info[:2] <= {newest})"
    try:
        return not subprocess.call(
            [*python, "-c", check], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    except OSError:
        return False


def by_name(version: "tuple[int, int]") -> "list[str]":
    """The command that starts that version of Python, if it is installed."""
    return ["py", f"-{dotted(version)}"] if os.name == "nt" else [f"python{dotted(version)}"]


def find_python(newest: "tuple[int, int]") -> "list[str]":
    """This Python or, if it is too new, an older one."""
    this = sys.version_info[:2]
    if OLDEST <= this <= newest:
        return [sys.executable]
    if this > newest:
        for minor in range(newest[1], OLDEST[1] - 1, -1):
            if is_suitable(by_name((3, minor)), newest, "venv"):
                return by_name((3, minor))
    supported = f"Python {dotted(OLDEST)} to {dotted(newest)}"
    if OLDEST <= this <= NEWEST:
        problem = (
            f"The bot runs on Python {dotted(this)}, but the demo and the tests need {supported}."
        )
    else:
        problem = f"Escalator needs {supported}, and this is {dotted(this)}."
    stop(
        f"{problem} Install one from https://www.python.org/downloads/ and use it by name, as "
        f"in: {' '.join(by_name(newest))} launch.py"
    )


def working_venv(extra: str) -> Path:
    """Make the environment, or remake one whose Python is unsupported or has gone."""
    newest = NEWEST_FOR_SIMULATOR if extra in EXTRAS_WITH_SIMULATOR else NEWEST
    venv = ROOT / ".venv"
    if is_suitable([python_in(venv)], newest, "pip"):
        return venv
    if extra == "demo" and is_suitable([python_in(venv)], NEWEST, "pip"):
        venv = ROOT / ".venv-demo"  # a bot may be running from the other
        if is_suitable([python_in(venv)], newest, "pip"):
            return venv
    if subprocess.call([*find_python(newest), "-m", "venv", "--clear", str(venv)]):
        stop("Cannot make .venv. On Debian or Ubuntu, first: sudo apt install python3-venv")
    return venv


def point_at_the_code(venv: Path) -> None:
    """Make the install's path to this folder relative.

    pip writes it in UTF-8 and Python 3.11 reads it in the system's code page, so a folder with a
    name such as José would not be found.
    """
    for folder in ("Lib/site-packages", "lib/*/site-packages"):
        for file in venv.glob(f"{folder}/*escalator_bot.pth"):
            file.write_text(os.path.relpath(ROOT, file.parent) + "\n", "ascii")


def install(extra: str) -> Path:
    """Only when the pinned versions have changed, or the folder has moved."""
    venv = working_venv(extra)
    pins = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([*pins, bytes(ROOT)])).hexdigest()
    stamp = venv / f"has-{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return venv
    print(f"Installing into {venv.name}, which takes a minute the first time.", file=sys.stderr)
    pip = [python_in(venv), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["-c", "constraints.txt", "-e", f".[{extra}]"]
    failed = subprocess.call(pip, cwd=str(ROOT), stdin=subprocess.DEVNULL, stdout=sys.stderr)
    point_at_the_code(venv)
    if failed:
        stop("The install failed. Check the network and the lines above, then try again.", 1)
    stamp.write_text(wanted)
    return venv


def main(arguments: "list[str]") -> None:
    if arguments[0] == "--install" and len(arguments) == 2:
        install(arguments[1])
        return
    venv = install("demo" if arguments[0] == "demo" else "postgres")
    # -P keeps a folder named `bot` in the current folder from being imported in our place.
    command = [python_in(venv), "-P", "-m", "bot.cli", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    # Windows cannot replace a process, and ends one without a word, so the bot watches this one.
    child = subprocess.Popen(command, env={**os.environ, "ESCALATOR_LAUNCHER": str(os.getpid())})
    while child.poll() is None:
        try:
            child.wait()
        except KeyboardInterrupt:  # the bot got it too, and is stopping
            continue
    sys.exit(child.returncode)


if __name__ == "__main__":
    main(sys.argv[1:] or ["run"])
