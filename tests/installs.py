"""python -m tests.installs [PYTHON]: install outside the checkout in four ways, and play on each.

Apart from the test suite because it downloads packages. The git install takes what is committed.
The launcher is run with PYTHON, if that is given.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.postgres import free_port
from tests.support.process import hosting
from tests.support.stand_in import stand_in

ROOT = Path(__file__).parents[1].resolve()
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def install(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    pip = [folder / "env/bin/pip", "install", "-q", "-c", ROOT / "constraints.txt"]
    subprocess.run([*pip, requirement], check=True, cwd=folder)


def from_wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    install(folder, next(folder.glob("*.whl")))


def from_git(folder):
    install(folder, f"git+{ROOT.as_uri()}")


def from_dockerfile(folder):
    """Its first stage's COPY and RUN lines, with a scratch folder for /opt/escalator."""
    source = folder / "src"
    source.mkdir()
    for verb, rest in re.findall(r"(?m)^(COPY|RUN) (.*)", DOCKERFILE.split("\nFROM ")[0]):
        if verb == "RUN":
            command = rest.replace("/opt/escalator", str(folder / "env"))
            subprocess.run(command, shell=True, check=True, cwd=source)
            continue
        *names, target = rest.split()
        for name in names:
            assert f"!{name}\n" in (ROOT / ".dockerignore").read_text()
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
                ROOT / name, source / target
            )
    shutil.rmtree(source)


def from_launcher(folder):
    """Over a .venv that a Python now gone left behind."""
    subprocess.run(["git", "clone", "-q", ROOT, folder / "code"], check=True)
    (folder / "code/.venv/bin").mkdir(parents=True)
    (folder / "code/.venv/bin/python").symlink_to("/no/such/python3.10")
    python = sys.argv[1] if sys.argv[1:] else sys.executable
    launch = [python, folder / "code/launch.py", "solve", "--json", str(NORMAL)]
    assert json.loads(subprocess.check_output(launch, cwd=folder))["best_score"] == NORMAL_BEST
    (folder / "env").symlink_to(folder / "code/.venv")


async def health_check(port):
    command = re.search(r"(?m)^HEALTHCHECK .*? CMD (.*)", DOCKERFILE)[1]
    environment = os.environ | {"ESCALATOR_METRICS_PORT": str(port)}
    check = await asyncio.create_subprocess_shell(
        command, env=environment, stderr=subprocess.DEVNULL
    )
    return await check.wait()


async def play(folder):
    program, port = [folder / "env/bin/escalator-bot"], free_port()
    async with stand_in() as discord, hosting(discord, folder, folder / "e.db", program) as host:
        bot = await host.run(metrics_port=port)
        await bot.logged("emoji are complete")
        assert "<:" in (await discord.slash(1)).text
        await discord.set_auto_draw(1, on=False)
        end = await discord.play(1, await discord.slash(1, deal=str(NORMAL)), best_line(NORMAL))
        assert end.score == NORMAL_BEST
        assert "Review" in (await discord.press(1, end, "Review")).text
        assert "Rätsel #" in (await discord.slash(1, "escalator-puzzle", {"locale": "de"})).text
        assert await health_check(port) == 0
        assert await bot.stop() == 0 and "Traceback" not in bot.log
        assert await health_check(port) == 1
        status, output = await host.finish("demo")
        assert status == 78 and '".[demo]"' in output


if __name__ == "__main__":
    for way in (from_wheel, from_git, from_dockerfile, from_launcher):
        with TemporaryDirectory() as scratch:
            way(Path(scratch))
            asyncio.run(play(Path(scratch)))
        print(f"Installed {way.__name__.replace('_', ' ')}, and won a game", flush=True)
