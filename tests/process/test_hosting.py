"""From a checkout to a running bot."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import asyncpg
import pytest
from aiohttp import web

import launch
from bot.cli import main, signals
from bot.platform.database.postgres import CONNECTIONS
from tests.support.postgres import PASSWORD, free_port
from tests.support.process import PROGRAM, until
from tests.support.stand_in import TOKEN

LOCAL_MODES = 3  # their place in a terminal's attributes
ROOT = Path(__file__).parents[2]
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


async def at_a_terminal(host, command, dialogue, last_words):
    """Everything that the terminal showed."""
    import termios  # not on Windows

    ours, theirs = os.openpty()
    shown = bytearray()
    process = await asyncio.create_subprocess_exec(
        "setsid",
        "--ctty",
        PROGRAM,
        command,
        **{"stdin": theirs, "stdout": theirs, "stderr": theirs, "cwd": host.folder},
        env=host.environment(token=""),
    )
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, lambda: shown.extend(os.read(ours, 4096)))
    try:
        seen = 0
        for prompt, typed in [*dialogue, (last_words, "")]:
            await until(lambda prompt=prompt, seen=seen: prompt.encode() in shown[seen:])
            if prompt == "hidden":  # it comes just before the echo is turned off
                await until(lambda: not termios.tcgetattr(theirs)[LOCAL_MODES] & termios.ECHO)
            seen = len(shown)
            os.write(ours, f"{typed}\n".encode())
    finally:
        loop.remove_reader(ours)
        if process.returncode is None:
            process.terminate()
        await process.wait()
        os.close(ours), os.close(theirs)
    return shown.decode()


@pytest.mark.linux
async def test_run_offers_setup_at_a_terminal_and_never_shows_the_token(host, discord, tmp_path):
    dialogue = [("Set one up now?", "y"), ("hidden", "n0t.1t"), ("hidden", f" Bot {TOKEN}")]
    shown = await at_a_terminal(host, "run", dialogue, "Registered")
    assert "refused the token" in shown and "oauth2/authorize" in shown
    assert TOKEN not in shown and "n0t.1t" not in shown
    config = tmp_path / "config.toml"
    assert tomllib.loads(config.read_text()) == {"token": TOKEN}
    assert config.stat().st_mode & 0o077 == 0


async def test_setup_keeps_the_other_settings_and_saves_no_wrong_token(host, discord, tmp_path):
    before = '# Mine.\ntoken = "old"\ncontact = "Zoë"\n'
    (config := tmp_path / "config.toml").write_text(before, "utf-16")
    for typed, status, after in (("wrong", 78, before), (TOKEN, 0, before.replace("old", TOKEN))):
        (tmp_path / "typed").write_text(f"{typed}\r\n")
        with (tmp_path / "typed").open() as stdin:
            assert (await host.finish("setup", token="", stdin=stdin))[0] == status
        assert config.read_text("utf-16" if status else "utf-8") == after
    assert not discord.logins


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", "export DISCORD_TOKEN=s3cret"),
        ("config.toml.txt", 'token = "s3cret"'),
        ("config.example.toml", '# Hello\ntoken = "s3cret"'),
    ],
)
async def test_a_token_in_the_wrong_file_is_pointed_to(host, tmp_path, name, text):
    shutil.copy(ROOT / "config.example.toml", tmp_path)
    (tmp_path / name).write_text(text, "utf-8-sig")
    for command in ("run", "doctor"):
        status, output = await host.finish(command, token="")
        assert status and re.findall(r"a token in (\S+)\. ", output) == [name]
        assert "s3cret" not in output


async def test_doctor_names_a_certificate_failure(host, discord, tmp_path):
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    await (runner := web.AppRunner(web.Application())).setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    discord.api_url = f"https://127.0.0.1:{runner.addresses[0][1]}/api/v10"
    for command in ("doctor", "run"):
        status, output = await host.finish(command)
        assert status == 1 and "certificate of 127.0.0.1 is not trusted: self" in output
    await runner.cleanup()


async def test_doctor_fails_a_user_who_cannot_create_tables(host, postgres_url):
    user, admin = f"guest_{postgres_url[-12:]}", await asyncpg.connect(postgres_url)
    await admin.execute(f"CREATE USER {user} PASSWORD '{PASSWORD}'")
    await admin.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    _, output = await host.finish("doctor", database=postgres_url.replace("escalator:", f"{user}:"))
    await admin.execute(f"DROP USER {user}")
    await admin.close()
    assert re.search("FIX +database: .* cannot create tables", output)
    assert re.search("ok +database", (await host.finish("doctor", database=postgres_url))[1])


@pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")
async def test_it_plays_through_pgbouncer_in_session_mode(postgres_url, host, discord, tmp_path):
    server, port = re.search(r":(\d+)/", postgres_url)[1], free_port()
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server} user=escalator password={PASSWORD}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n" + "user = postgres\n" * (os.geteuid() == 0)
    )
    host.program = (PGBOUNCER,)
    await (await host.spawn("pgbouncer.ini")).logged("process up")
    host.program = (PROGRAM,)
    await host.run(database=postgres_url.replace(f":{server}/", f":{port}/"))
    await discord.set_auto_draw(1, on=False)
    assert (await discord.press(1, await discord.slash(1, "escalator-daily"), "Draw")).stock == 22


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    text = (ROOT / "escalator-bot.service").read_text()
    unit = tmp_path / "escalator-bot.service"
    unit.write_text(text.replace("/opt/escalator/.venv/bin/escalator-bot", PROGRAM))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and unit.name not in checked.stderr, checked.stderr


@pytest.mark.parametrize("version", [(3, 10, 0), (3, 16, 0)])
def test_the_launcher_refuses_other_pythons_and_leaves_nothing(tmp_path, version):
    script = shutil.copy(ROOT / "launch.py", tmp_path)
    pretend = f"import runpy, sys; sys.version_info = {version}; "
    pretend += f"runpy.run_path({script!r}, None, '__main__')"
    ran = subprocess.run(
        [sys.executable, "-c", pretend], capture_output=True, text=True, env={"PATH": ""}
    )
    assert ran.returncode == 78 and f"3.11 to 3.15, and this is 3.{version[1]}" in ran.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["launch.py"]


@pytest.fixture
def on_python_315(monkeypatch, tmp_path):
    monkeypatch.setattr(launch, "sys", SimpleNamespace(**vars(sys) | {"version_info": (3, 15, 0)}))
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_bot_runs_on_the_newest_python(on_python_315):
    assert launch.find_python(launch.NEWEST) == [sys.executable]


def test_the_demo_looks_for_an_older_python(on_python_315, tmp_path):
    (tmp_path / "python3.12").symlink_to(Path(sys.executable).resolve())
    assert launch.find_python(launch.NEWEST_FOR_SIMULATOR) == ["python3.12"]


def test_the_demo_says_so_if_there_is_no_older_python(on_python_315, capsys):
    launch.sys.stderr = sys.stderr
    with pytest.raises(SystemExit, match="78"):
        launch.find_python(launch.NEWEST_FOR_SIMULATOR)
    assert "runs on Python 3.15, but the demo" in capsys.readouterr().err


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_the_install_finds_a_folder_with_an_accent_in_any_code_page(
    tmp_path, monkeypatch, packages
):
    root = tmp_path / "José"
    (folder := root / ".venv" / packages).mkdir(parents=True)
    (pointer := folder / "_editable_impl_escalator_bot.pth").write_text(str(root), "utf-8")
    monkeypatch.setattr(launch, "ROOT", root)
    launch.point_at_the_code(root / ".venv")
    assert (folder / pointer.read_text("cp1251").strip()).resolve() == root


async def test_ctrl_v_at_the_hidden_prompt_is_explained_and_then_ignored(host, tmp_path):
    for typed, status, says in (("\x16", 78, "Right-click"), (f"\x16{TOKEN}", 0, "is saved")):
        (tmp_path / "typed").write_text(f"{typed}\n")
        with (tmp_path / "typed").open() as stdin:
            code, output = await host.finish("setup", token="", stdin=stdin)
        assert code == status and says in output


@pytest.mark.parametrize(("event", "done"), [(0, []), (2, ["stop", "wait"]), (6, ["stop", "wait"])])
def test_closing_a_windows_console_asks_for_a_stop_and_waits_for_it(monkeypatch, event, done):
    steps = []
    monkeypatch.setattr(signals, "time", SimpleNamespace(sleep=lambda _: steps.append("wait")))
    assert signals.console_handler(lambda: steps.append("stop"))(event) == bool(done)
    assert steps == done


def test_the_supported_versions_are_the_same_everywhere():
    oldest, newest = (f"{major}.{minor}" for major, minor in (launch.OLDEST, launch.NEWEST))
    assert f'">={oldest},<3.{launch.NEWEST[1] + 1}"' in (ROOT / "pyproject.toml").read_text()
    assert f"OLDEST={oldest} NEWEST={newest}" in (ROOT / ".ci/run").read_text()
    assert f"Python {oldest} to {newest}" in (ROOT / "README.md").read_text("utf-8")


def test_the_manuals_commands_exist_and_need_nothing_on_path():
    manual = "\n".join(
        page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    )
    assert set(re.findall(r"launch\.py ([a-z][a-z-]+)", manual)) == set(main.commands)
    assert not re.findall(r"(?m)(?:`|^)escalator-bot [a-z]", manual)
    assert f"up to {CONNECTIONS + 5} connections" in manual and 8 * (CONNECTIONS + 5) <= 97


async def test_a_refused_emoji_for_starting_afresh_is_named(host, discord):
    discord.commands = [{"id": "1", "name": "escalator"}]
    code = re.search(r"AFRESH=(\d+)", (await host.finish("run", database="new/e.db"))[1])[1]
    discord.fail("POST /applications/.*/emojis", 400, 30008)
    status, output = await host.finish("run", database="new/e.db", start_afresh=code)
    assert status == 78 and "refused the emoji" in output and "Cannot reach" not in output
