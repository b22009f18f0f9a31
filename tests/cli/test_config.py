import logging
import re
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from bot.cli.logs import RedactingFormatter, RepeatFilter
from bot.config.model import Config
from bot.config.sources import load, misspelt_variables, variable
from bot.config.values import PARSERS
from bot.errors import SetupError

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **environment):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load(tmp_path / "config.toml", environment)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("rest", ["", EXAMPLE.read_text("utf-8").replace("token =", "#")])
def test_files_as_editors_save_them(read, encoding, newline, rest):
    text = f'token = "a.b.c" # it\'s "mine\ncontact\xa0= "Zoë"\n{rest}'
    config = read(text.replace("\n", newline), encoding)
    assert (config.required_token(), config.contact) == ("a.b.c", "Zoë")


@pytest.mark.parametrize(
    ("name", "encoding", "line"),
    [("Işık", "cp1254", 2), ("Иван", "cp1251", 2), ("a", "utf-16-le", 1)],
)
def test_any_other_encoding_is_refused_with_its_line(read, name, encoding, line):
    with pytest.raises(SetupError, match=f"line {line}. Save it as UTF-8"):
        read(f'token = "a"\ndatabase = "{name}/e.db"', encoding)


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("token", "a.b.c  # checked", "a.b.c"),
        ("token", '"a.b.c" # checked', "a.b.c"),
        ("token", "# paste it here", None),
        ("backup_keep", "3 # days", 3),
        ("database", "postgresql://db/x # live", "postgresql://db/x"),
        ("contact", "ask in #help", "ask in #help"),
        ("contact", '"room # 4"', "room # 4"),
    ],
)
def test_a_comment_that_an_env_file_passes_on(read, key, typed, meant):
    assert getattr(read("", **{variable(key): typed}), key) == meant


@pytest.mark.parametrize(
    ("key", "typed"), [("database", "e.db # live"), ("contact", "me # old"), ("token", "abc#old")]
)
def test_a_hash_sign_that_may_be_a_comment_is_named(read, key, typed):
    with pytest.raises(SetupError, match=f"{variable(key)}.* has a #"):
        read("", **{variable(key): typed})


@pytest.mark.posix
@pytest.mark.parametrize(
    ("text", "mode"),
    [('token = "a"', 0o600), ('database = "postgresql://a:b@c/d"', 0o600), ('token = ""', 0o644)],
)
async def test_a_file_with_a_secret_is_made_private_at_start(host, tmp_path, text, mode):
    (file := tmp_path / "config.toml").write_text(text)
    file.chmod(0o644)
    await host.run()
    assert file.stat().st_mode & 0o777 == mode


async def test_a_plain_file_gets_no_warning(host, tmp_path):
    (tmp_path / "config.toml").write_text('contact = "me"\n')
    status, output = await host.finish("backup", "copy.db")
    assert (status, output) == (0, "Backed up to copy.db\n")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_a_path_keeps_its_spaces(read, tmp_path, quote):
    config = read(f"database\xa0=\xa0{quote}my\xa0games/e.db{quote}\xa0")
    assert config.database == str(tmp_path / "my\xa0games/e.db")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(text, text) for text in ('Ask "Sam"', '"Sam" or "Al"', "the Joneses'", '"')],
        *[(f" {q}Sam{q} ", "Sam") for q in "\"'"],
        ("'Ask \"Sam\"'", 'Ask "Sam"'),
    ],
)
def test_only_quotes_round_a_whole_variable_are_removed(read, typed, meant):
    assert read("", ESCALATOR_CONTACT=typed).contact == meant


@pytest.mark.parametrize("token", [" a.b.c ", "Bot a.b.c", " bot  a.b.c", "a.b. c", "'a.b.c'"])
def test_tokens_as_people_paste_them(read, token):
    assert read(f'token = "{token}"').required_token() == "a.b.c"
    assert read("", DISCORD_TOKEN=token).required_token() == "a.b.c"


def test_the_environment_wins_unless_it_is_empty(read):
    text = 'token = "file"\nshard_count = 4\nshard_ids = [0]'
    config = read(text, DISCORD_TOKEN="", ESCALATOR_SHARD_IDS="1, 3")
    assert (config.required_token(), config.shard_ids) == ("file", [1, 3])


def test_paths_start_at_home_or_beside_the_file(read, tmp_path):
    config = read('database = "~/e.db"\nbackup_dir = "copies"')
    assert config.database == str(Path.home() / "e.db")
    assert config.backup_dir == str(tmp_path / "copies")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('databse = "x"', "`databse` is not a setting. Did you mean `database`?"),
        ('DISCORD_TOKEN = "s3cret"', "Did you mean `token`?"),
        ('[bot]\ntoken = "s3cret"', "Remove the line [bot]"),
        ('log_level = "inof"', 'log_level: "inof" is not a choice. Did you mean "info"?'),
        (f"week = {['easy'] * 6 + ['hard facedown']}", 'Did you mean "hard face down"?'),
        ('week = ["easy"]', "Give 7 days"),
        ('metrics_port = "high"', "metrics_port: Use a whole number from 1 to 65535"),
        ("metrics_port = true", "metrics_port: Use a whole number"),
        ("daily_backups = 'sometimes'", "daily_backups: Use true or false"),
        ("contact = 5", "contact: Put it in quotes"),
        (f"contact = '{'x' * 301}'", "at most 300"),
        ("shard_ids = [0]", "needs shard_count"),
        ("shard_count = 2\nshard_ids = [2]", "0 to 1"),
        ('api_url = "http://127.0.0.1"', "ends in /api/v10"),
        ("token = s3cret", "line 1"),
        ('database = "C:\\bots\\new.db"', "'single quotes'"),
        ('database = "mysql://me:s3cret@db/x"', "starts with postgresql://"),
        ('database = "postgresql://me:s3cret/1@db/x"', "%2F"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is_quoted(read, text, message):
    with pytest.raises(SetupError, match=re.escape(message)) as error:
        read(text)
    assert "s3cret" not in str(error.value)


def test_the_environment_is_named_when_it_is_at_fault(read):
    with pytest.raises(SetupError, match="ESCALATOR_BACKUP_KEEP"):
        read("", ESCALATOR_BACKUP_KEEP="0")
    assert misspelt_variables({"ESCALATOR_TOKEN": "x", "ESCALATOR_SERVICE_HOST": "y"}) == [
        "ESCALATOR_TOKEN is not a setting. Did you mean DISCORD_TOKEN?"
    ]


def test_every_setting_has_a_parser():
    assert set(PARSERS) == {field.name for field in fields(Config)}


def test_the_example_documents_every_key_with_a_valid_value(read):
    text = EXAMPLE.read_text("utf-8")
    assert all(variable(key) in text for key in PARSERS)
    assert replace(read(text), database="escalator.db") == Config()
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", text)
    assert set(tomllib.loads(uncommented)) == set(PARSERS)
    assert read(uncommented).shard_ids


@pytest.mark.parametrize("typed", ["8080", "8080.0", "8_080", '"8080"', '" 8080 "', '"+8080"'])
def test_a_number_as_people_type_it(read, typed):
    assert read(f"metrics_port = {typed}").metrics_port == 8080


@pytest.mark.parametrize("typed", ["false", "False", "no", "off", "0"])
def test_a_flag_as_people_type_it(read, typed):
    assert read("", ESCALATOR_DAILY_BACKUPS=typed).daily_backups is False


def test_logs_blot_out_secrets():
    config = Config(token="a.long.token", database="postgresql://me:p%40ss@db/x")
    record = logging.makeLogRecord({"msg": f"Bot a.long.token {config.database} p@ss"})
    line = RedactingFormatter(config.secrets()).format(record)
    assert line.endswith("Bot [secret] postgresql://me:[secret]@db/x [secret]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("week = " + "[\n" * 9000, "nested too deeply"),
        ("week = " + "[" * 300 + "]" * 300, "week: "),
        ("backup_keep = " + "9" * 5000, "line of over 4,000"),
        (f"shard_count = {10**30}\nshard_ids = [0]", "from 1 to 100000"),
        ("a" + ".a" * 9000 + " = 1", "line of over 4,000"),
        ("#\n" * 60_000, "too large"),
    ],
    ids=range(6),
)
def test_an_absurd_file_gets_one_line(read, text, message):
    with pytest.raises(SetupError, match=message) as error:
        read(text)
    assert "\n" not in str(error.value) and len(str(error.value)) < 300


def test_a_fault_is_logged_once_whatever_comes_between():
    once = RepeatFilter()
    lines = [f"{what} 14000000000000{n} after 1.{n} s" for n in range(9) for what in "AB"]
    records = [logging.makeLogRecord({"msg": line, "levelno": logging.WARNING}) for line in lines]
    assert [record.msg[0] for record in records if once.filter(record)] == ["A", "B"]


def test_on_postgres_daily_backups_wait_for_a_folder():
    on_postgres = Config(database="postgresql://host/games")
    assert Config().makes_daily_backups() and not on_postgres.makes_daily_backups()
    assert replace(on_postgres, backup_dir="copies").makes_daily_backups()
