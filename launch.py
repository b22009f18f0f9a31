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

OLDEST, NEWEST = (3, 11), (3, 14)
NEEDS_FIXING = 78

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def stop(message: str, status: int = NEEDS_FIXING) -> None:
    print(message, file=sys.stderr)
    sys.exit(status)


def venv_works() -> bool:
    """False for one that an unsupported Python made, or whose Python has since gone."""
    check = f"import pip, sys; sys.exit(not {OLDEST} <= sys.version_info[:2] <= {NEWEST})"
    try:
        return not subprocess.call([str(BIN / "python"), "-c", check], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def make_venv() -> None:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        oldest, newest, this = (f"{v[0]}.{v[1]}" for v in (OLDEST, NEWEST, sys.version_info))
        example = f"py -{newest}" if os.name == "nt" else f"python{newest}"
        stop(
            f"Escalator needs Python {oldest} to {newest}, and this is {this}. Install one from "
            f"https://www.python.org/downloads/ and use it by name, as in: {example} launch.py"
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        stop("Cannot make .venv. On Debian or Ubuntu, first: sudo apt install python3-venv")


def install(extra: str) -> None:
    """Only when the pinned versions have changed, or the folder has moved."""
    if not venv_works():
        make_venv()
    pins = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted, stamp = (
        hashlib.sha256(b"".join([*pins, bytes(ROOT)])).hexdigest(),
        VENV / f"has-{extra}",
    )
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv, which takes a minute the first time.", file=sys.stderr)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["-c", "constraints.txt", "-e", f".[{extra}]"]
    if subprocess.call(pip, cwd=str(ROOT), stdin=subprocess.DEVNULL, stdout=sys.stderr):
        stop("The install failed. Check the network and the lines above, then try again.", 1)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> None:
    if arguments[0] == "--install" and len(arguments) == 2:
        install(arguments[1])
        return
    install("demo" if arguments[0] == "demo" else "postgres")
    command = [str(BIN / "escalator-bot"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    child = subprocess.Popen(command)
    while child.poll() is None:
        try:
            child.wait()
        except KeyboardInterrupt:  # the bot got it too, and is stopping
            continue
    sys.exit(child.returncode)


if __name__ == "__main__":
    main(sys.argv[1:] or ["run"])
