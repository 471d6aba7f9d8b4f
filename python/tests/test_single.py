import os
import pickle
import subprocess
import sys
from datetime import timedelta
from xml.etree import ElementTree

import numpy as np
import pytest

import taquin


@pytest.mark.parametrize(
    "board",
    [
        [[4, 1, 2], [5, 0, 3]],
        ((4, 1, 2), (5, 0, 3)),
        "4 1 2/5 0 3",
        "4,1,2\n5,_,3\n",
        np.array([[4, 1, 2], [5, 0, 3]], np.uint8),
        np.array([[4, 5], [1, 0], [2, 3]]).T,
        [np.array([4, 1, 2]), [np.int64(5), 0, 3]],
    ],
)
def test_boards_come_in_every_form(board):
    assert taquin.distance(board) == 5


def test_options_mirror_the_command():
    assert taquin.distance([4, 1, 2, 5, 0, 3], size=(2, 3)) == 5
    assert taquin.distance("1 0/2 3", goal="first") == 1
    assert taquin.distance("1 0/2 3", goal=[[1, 3], [2, 0]]) == 1
    assert taquin.distance([[1, 2, 3], [0, 4, 5]], metric="multi") == 1
    limits = {"time_limit": timedelta(minutes=1), "memory": 64 << 20, "threads": 1}
    assert taquin.distance("7 5 3/8 4 6/1 0 2", method="ida", heuristic="manhattan", **limits) == 23


def test_a_goal_in_the_text_is_used(caplog):
    start, goal = "2 1 3/4 0 5", "2 1 3/4 5 0"
    assert taquin.solve(f"{start}\nGoal: {goal}").goal == [[2, 1, 3], [4, 5, 0]]
    assert taquin.distance(f"{start}\n{goal}", goal="next") == 1
    assert taquin.hint(f"{start}\nGoal: {goal}").tiles == [5]
    assert taquin.distance(f"{start}\nGoal: {goal}", goal="last") == -1
    assert "wins" in caplog.text


def test_unsolvable_boards():
    board = [[1, 2, 3], [5, 4, 0]]
    assert taquin.distance(board) == -1
    assert not taquin.is_solvable(board)
    with pytest.raises(taquin.UnsolvableError) as caught:
        taquin.solve(board)
    a, b = pickle.loads(pickle.dumps(caught.value)).swap
    assert taquin.is_solvable([[{a: b, b: a}.get(tile, tile) for tile in row] for row in board])


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ([[1, 1], [2, 0]], {}, "tile 1 is repeated"),
        ([[1, 2, 3], [4, 0]], {}, "row"),
        ([[1.5, 2], [3, 0]], {}, "1.5"),
        ("", {}, "empty"),
        ([[123], [405]], {}, "row 1, column 1"),
        ("1 2 3 4 0 5", {}, r"size=\(rows, cols\)"),
        ("1 2/3 0\n1 2/0 3", {}, 'goal="next"'),
        ("1 2/3 0", {"threads": -1}, "threads: write a whole number, 1 or more"),
        ("1 2/3 0", {"metric": "double"}, "metric"),
        ("1 2/3 0", {"time_limit": -1}, "time_limit"),
        ("1 2/3 0", {"threads": 0}, "threads"),
        ("1 2/3 0", {"memory": 5}, "memory"),
        ("1 2/3 0", {"goal": "1 2 3/4 5 0"}, "goal"),
    ],
)
def test_bad_input_names_the_cause(board, options, cause):
    with pytest.raises(ValueError, match=cause):
        taquin.distance(board, **options)


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_a_solution_replays_through_its_boards(metric, slide):
    start = taquin.generate((3, 4), seed=5)
    solution = taquin.solve(start, metric=metric, time_limit=0.05)
    tiles = tuple(np.ravel(start))
    for letter in solution.moves:
        tiles = slide(tiles, 4, letter)
    assert tiles == (*range(1, 12), 0)
    boards = list(solution.boards)
    assert len(boards) == len(solution.boards) == solution.length + 1
    assert (boards[0], boards[-1]) == (start, solution.goal)
    assert solution.boards[-2] == boards[-2]
    assert solution.boards[9:2:-3] == boards[9:2:-3]
    assert solution.lower_bound <= solution.length
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_notations_and_all_solutions():
    assert taquin.solve("4 1 2/5 0 3", notation="numbers").moves == "5 4 1 2 3"
    assert [each.moves for each in taquin.shortest_solutions("0 3/2 1")] == ["LURDLU", "ULDRUL"]


def test_a_solution_draws_itself():
    drawing = ElementTree.fromstring(taquin.solve("4 1 2/5 0 3")._repr_svg_())
    assert len(drawing.findall("{*}g")) == 6
    long = taquin.solve(taquin.generate(20, seed=1), method="reduce")
    assert "the first 10 are shown" in long._repr_svg_()


def test_a_limit_carries_the_bounds():
    with pytest.raises(taquin.LimitError) as caught:
        taquin.distance(taquin.generate(7, seed=1), time_limit="20ms")
    limit = pickle.loads(pickle.dumps(caught.value))
    assert limit.stopped == "time-limit"
    assert 100 < limit.lower_bound < limit.upper_bound


def test_generated_boards():
    many = taquin.generate("3x4", 5, seed=9)
    assert many.shape == (5, 3, 4)
    assert taquin.generate((3, 4), seed=9) == many[0].tolist()
    assert taquin.generate(6) != taquin.generate(6)
    assert taquin.distance(taquin.generate(3, distance=31)) == 31
    with pytest.raises(ValueError, match="31"):
        taquin.generate(3, distance=32)


def test_following_hints_takes_no_longer_than_the_first_said(slide):
    tiles = tuple(tile for row in taquin.generate(5, seed=1) for tile in row)
    for _ in range(taquin.hint(tiles).length):
        if hint := taquin.hint(tiles, time_limit=0):
            after = slide(tiles, 5, hint.direction[0].upper())
            assert hint.tiles == [after[tiles.index(0)]]
            tiles = after
    assert tiles == (*range(1, 25), 0)
    assert taquin.hint(tiles) is None


FORK_DURING_A_BUILD = """
import os, pathlib, signal, threading, time
import taquin

def ask():
    board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
    return taquin.distance(board, goal="first", heuristic="tables")

builder = threading.Thread(target=ask)
builder.start()
while builder.is_alive() and not any(pathlib.Path(os.environ["TAQUIN_CACHE_DIR"]).iterdir()):
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(60)
    os._exit(ask())
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_build_gets_its_answer(tmp_path):
    env = os.environ | {"TAQUIN_CACHE_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", FORK_DURING_A_BUILD], env=env) == b"45\n"


@pytest.mark.parametrize("mark", [-1, None, "X"])
def test_a_zero_beside_a_mark_needs_the_blank_named(mark):
    text = f"1 2 3/4 {mark} 5/6 0 7"
    with pytest.raises(ValueError, match="blank="):
        taquin.distance(text)
    assert taquin.distance(text, blank=str(mark)) == taquin.distance("2 3 4/5 0 6/7 1 8")


def test_a_list_as_numpy_prints_it_is_the_same_board():
    board = list(np.array([4, 1, 3, 7, 2, 5, 0, 8, 6]))
    assert taquin.distance(repr(board)) == 6


def test_two_untitled_grids_are_not_guessed_at():
    pair = "1 2\n0 3\n\n0 2\n1 3\n"
    with pytest.raises(ValueError, match='goal="next"'):
        taquin.distance(pair)
    assert taquin.distance(pair, goal="next") == 1


def test_a_row_of_a_table_is_a_board():
    row = '{"before": [[1, 2], [0, 3]], "after": [[0, 2], [1, 3]], "reply": "D"}'
    with pytest.raises(ValueError, match="column="):
        taquin.distance(row)
    assert taquin.distance(row, column="after") == 2
    verdict = taquin.check(row, column="before", goal_column="after", moves_column="reply")
    assert verdict.status == "optimal"
