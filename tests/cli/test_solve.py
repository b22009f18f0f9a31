import json
import subprocess
from unittest.mock import Mock, patch

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.cli.pasted_deals import pasted_deals
from bot.cli.win_rates import interval
from bot.engine.deals import Deal
from bot.engine.pyramid import ROWS
from tests.support.lines import KNOWN
from tests.support.process import PROGRAM

CARDS = Deal.numbered(650).cards
TEXT = " ".join(CARDS)


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


def scores(result):
    return [json.loads(line)["best_score"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("wrap", [False, True])
def test_json_matches_the_known_answers(wrap):
    rows = [row for row in KNOWN if row["wrap"] == wrap]
    result = run("solve", "--json", *["--wrap"] * wrap, *(str(row["deal"]) for row in rows))
    for row, line in zip(rows, result.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        assert answer | {"line": None} == row | {"line": None}
        assert set(answer["line"]) <= {"draw", *row["cards"][:28]}


def test_the_readable_answer():
    lines = run("solve", "#650", "1").stdout.splitlines()
    assert [line.split() for line in lines[1:8]] == [list(CARDS[r.start : r.stop]) for r in ROWS]
    assert lines[10:13] == [
        "Verdict     Winnable",
        "Difficulty  normal (the reference player wins 43.8%)",
        "Best score  1700",
    ]
    assert "Verdict     Not winnable: at most 21 of 28 cards" in lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_as_people_paste_it(encoding):
    pyramid = [" ".join(CARDS[row.start : row.stop]) for row in ROWS]
    lines = [
        "```text",
        "#1",
        "",
        TEXT.lower().replace(" ", ",\t"),
        *pyramid,
        CARDS[28],
        " ".join(CARDS[29:]),
        "12",
    ]
    result = run("solve", "--json", "-", stdin="\r\n".join(lines).encode(encoding))
    assert (result.exit_code, scores(result)) == (0, [500, 1700, 1700, 2100])


def test_input_whose_first_chunk_ends_inside_a_suit_sign():
    line = TEXT.translate(str.maketrans("CDHS", "♣♦♥♠")).encode()
    stdin = Mock(buffer=Mock(read1=Mock(side_effect=[line[:-1], line[-1:], b""])))
    with patch("sys.stdin", stdin):
        assert [pasted.read()[1].cards for pasted in pasted_deals(["-"])] == [CARDS]


def test_cards_need_no_quotes():
    assert scores(run("solve", "--json", *CARDS, "12")) == [1700, 2100]
    result = run("solve", *CARDS[:9], "1X", *CARDS[10:])
    assert result.stderr.startswith("Argument 1: Card 10, '1X', is unreadable")


def test_a_bad_line_is_named_and_the_rest_are_solved():
    result = run("solve", "--json", "-", stdin=f"1\n{TEXT[:-3]}\nhello\n12\n")
    assert (result.exit_code, scores(result)) == (1, [500, 2100])
    short, unreadable = result.stderr.splitlines()
    assert short.startswith("Line 2") and short.endswith(f"Missing: {CARDS[-1]}.")
    assert unreadable.startswith("Line 3, 'hello'")
    assert "no deals" in run("solve", "-", stdin="\n").stderr


def test_odds_counts_the_winnable_deals():
    # Deals 12 and 18 are the only winnable ones of the first twenty.
    result = run("odds", "--deals", "20")
    assert "10.00% (2.79 to 30.10)" in next(
        r for r in result.stdout.splitlines() if "Winnable" in r
    )
    assert "100%" in result.stderr
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    "deals", [["650"], ["650", "650", "1"], [TEXT, "12"], ["--wrap", "2", TEXT]]
)
def test_it_reads_back_what_it_printed(deals):
    again = run("solve", "-", stdin=(printed := run("solve", *deals).stdout))
    assert (again.exit_code, again.stdout) == (0, printed)


@pytest.mark.parametrize("between", ["\n", " ", " | "])
@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (2, 1, 0)])
def test_labelled_parts_in_any_order(between, order):
    parts = [f"Pyramid: {TEXT[:83]}", f"pile:{CARDS[28]}", f"**Stock** = {TEXT[87:]}"]
    result = run("solve", "--json", "-", stdin=between.join(parts[index] for index in order))
    assert json.loads(result.stdout)["cards"] == list(CARDS)


def test_a_labelled_part_of_the_wrong_size_is_named():
    result = run("solve", "-", stdin=f"{TEXT[:80]}\nPile: {TEXT[81:86]}\nStock: {TEXT[87:]}")
    assert result.exit_code == 1 and "The pile takes 1, and this has 2." in result.stderr


@pytest.mark.parametrize(
    ("pipeline", "output", "complaint"),
    [
        ("yes 650 | {} solve --json - | head -n 2", 2, "output was closed"),
        ("yes 650 | tr -d '\\n' | {} solve -", 0, "over 4,000 characters"),
        ("{} solve - <&-", 0, "no deals"),
    ],
)
@pytest.mark.posix
def test_endless_and_closed_streams_get_one_line(pipeline, output, complaint):
    script = f'bot() {{ {PROGRAM} "$@"; echo "status $?" >&2; }}; {pipeline.format("bot")}'
    ran = subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=60)
    said, status = ran.stderr.splitlines()
    assert (len(ran.stdout.splitlines()), status) == (output, "status 1") and complaint in said


@pytest.mark.parametrize("deal", ["650", " ".join(Deal.numbered(2).cards)])
def test_it_reads_its_own_json(deal):
    printed = CliRunner().invoke(main, ["solve", "--json", "--wrap", deal]).stdout
    assert CliRunner().invoke(main, ["solve", "--json", "-"], input=printed).stdout == printed != ""


def test_a_line_in_a_code_page_is_named_and_the_rest_are_solved():
    result = run("solve", "-", stdin="12\nn° 13\n14".encode("cp1252"))
    assert result.exit_code == 1
    assert result.stderr.startswith("Line 2") and "not UTF-8" in result.stderr
    assert "Deal #12" in result.stdout and "Deal #14" in result.stdout
    assert "Deal #13" not in result.stdout
