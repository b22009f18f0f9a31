import json
import random
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine.solver import solve, winnable_from
from bot.features.puzzle.model import Idea, NoSuchPuzzle
from bot.features.puzzle.service import catalogue
from bot.game.deal_lists import LAST_SHUFFLE
from scripts import mine_puzzles
from tests.support.lines import start
from tests.support.plain_puzzles import fault_in

ALL = [*map(catalogue.puzzle, catalogue.numbers())]
SAMPLE = random.Random(13).sample(ALL, 60)


def test_there_are_enough_at_every_depth_and_no_two_from_one_deal():
    assert len({puzzle.deal for puzzle in ALL}) == len(ALL) >= 10_000
    assert min(puzzle.deal for puzzle in ALL) > LAST_SHUFFLE
    depths = Counter(puzzle.depth for puzzle in ALL)
    assert all(depths[depth] >= 200 for depth in range(9))


def test_a_number_never_changes_its_meaning():
    positions = repr([(puzzle.deal, puzzle.before) for puzzle in ALL[:12_000]])
    assert sha256(positions.encode()).hexdigest()[:16] == "a902410b30c0aec0"


def test_a_sample_holds_by_the_plain_search():
    assert [fault_in(puzzle) for puzzle in SAMPLE] == [None] * len(SAMPLE)


def test_the_plain_search_notices_a_wrong_entry():
    puzzle = next(puzzle for puzzle in SAMPLE if puzzle.depth)
    assert fault_in(replace(puzzle, depth=puzzle.depth - 1)) == "its depth"
    assert fault_in(replace(puzzle, luck=puzzle.luck + 0.01)) == "its luck"
    assert fault_in(replace(puzzle, before=puzzle.before[:3], depth=0)) == "its size"


def test_mining_again_finds_the_same_puzzles():
    found = mine_puzzles.scan(mine_puzzles.FIRST_DEAL)
    assert len(found) > 10 and found == ALL[: len(found)]


def test_the_quick_test_of_a_win_agrees_with_the_solver():
    verdicts = []
    for puzzle in SAMPLE:
        position = puzzle.position()
        for after in map(position.after, position.moves()):
            verdicts.append(winnable_from(after))
            assert verdicts[-1] == solve(position.deal, False).can_win(after)
    assert set(verdicts) == {True, False}


def test_each_idea_is_what_its_name_says():
    for puzzle in ALL[:150]:
        position = puzzle.position()
        line = solve(position.deal, False).best_line(position)
        steps = list(position.along(line))
        assert (Idea.RUN in puzzle.ideas) == any(
            p.run - (p.drawn == position.drawn) * position.run >= 7 for p in steps
        )
        assert (Idea.PASS in puzzle.ideas) == (puzzle.luck == 0)
        twins = [
            {
                winnable_from(p.after(m))
                for m in p.moves()
                if m < 7 and p.after(m).top[0] == then.top[0]
            }
            for p, then in pairwise(steps)
            if then.run
        ]
        assert (Idea.TWINS in puzzle.ideas) == ({True, False} in twins)
        too_soon = {
            p.after(m).top[0]
            for p in steps
            for m in p.moves()
            if m < 7 and not winnable_from(p.after(m))
        }
        assert Idea.SAVE not in puzzle.ideas or too_soon & {"2", "Q"}
    assert {idea for puzzle in ALL[:150] for idea in puzzle.ideas} == set(Idea)


@pytest.mark.parametrize(
    "typed", ["1035", " #1,035 ", "Puzzle #1035", "**puzzle 1035**", "１０３５"]
)
def test_a_number_is_read_as_people_paste_it(typed):
    assert catalogue.read_puzzle_number(typed) == 1035


@pytest.mark.parametrize("typed", ["", "0", "-3", "1.5", "easy", str(len(ALL) + 1), "9" * 99])
def test_any_other_text_is_refused_with_the_range(typed):
    with pytest.raises(NoSuchPuzzle) as refusal:
        catalogue.read_puzzle_number(typed)
    assert refusal.value.last == len(ALL)


def test_the_command_prints_them_and_names_a_bad_number():
    result = CliRunner().invoke(main, ["puzzles", "--json", "#2", "0", "3"])
    assert result.exit_code == 1 and "'0' is not a puzzle's number" in result.stderr
    second, third = map(json.loads, result.stdout.splitlines())
    assert (second["puzzle"], third["puzzle"], second["depth"]) == (2, 3, ALL[1].depth)
    before = start(second["deal"]).spell(ALL[1].before)
    assert second["before"] == [card or "draw" for card in before]
    assert (
        f"Pile        {ALL[1].position().top}" in CliRunner().invoke(main, ["puzzles", "2"]).output
    )
    assert len(CliRunner().invoke(main, ["puzzles"]).output.splitlines()) == len(ALL)
