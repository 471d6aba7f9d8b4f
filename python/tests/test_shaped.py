"""Walls and several blanks, against a breadth-first search."""

from itertools import pairwise, permutations
from xml.etree import ElementTree

import numpy as np
import pytest

import taquin

WALL = -2
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
GOALS = {
    "a wall": [[1, 2, 3], [4, 5, 6], [WALL, WALL, 0]],
    "two blanks": [[1, 2, 3], [4, 0, 0]],
    "both": [[1, 2, WALL], [3, 4, 5], [WALL, 0, 0]],
    "like tiles": [[1, 1, 2], [2, 0, 0]],
}


def moves_of(tiles):
    """By cell and letter, the tiles after each legal move on a board three wide."""
    found = {}
    for cell, tile in enumerate(tiles):
        for letter, (down, right) in STEPS.items():
            row, col = cell // 3 + down, cell % 3 + right
            if (
                tile > 0
                and 0 <= row < len(tiles) // 3
                and 0 <= col < 3
                and not tiles[3 * row + col]
            ):
                after = list(tiles)
                after[cell], after[3 * row + col] = 0, tile
                found[cell, letter] = tuple(after)
    return found


def code(tiles, cell, letter):
    return (4 * cell if tiles.count(0) > 1 else 0) + "UDLR".index(letter)


def flat(rows):
    return tuple(np.ravel(rows).tolist())


@pytest.fixture(scope="module", params=GOALS)
def puzzle(request):
    """The goal, some boards, and the distance of every board that is solvable."""
    goal = GOALS[request.param]
    known, level = {flat(goal): 0}, [flat(goal)]
    for tiles in level:
        for after in moves_of(tiles).values():
            if after not in known:
                known[after] = known[tiles] + 1
                level.append(after)
    orders = sorted(set(permutations(tile for tile in flat(goal) if tile != WALL)))
    boards = np.tile(goal, (len(orders), 1, 1))
    boards[boards != WALL] = np.ravel(orders)
    return goal, boards[:: len(boards) // 60], known


def test_arrays(puzzle):
    goal, boards, known = puzzle
    least = [known.get(flat(board), -1) for board in boards]
    texts = [
        "/".join(" ".join(map(str, row)) for row in rows).replace("-2", "=") for rows in boards
    ]
    for given in (boards, texts):
        assert taquin.distances(given, goal=goal).tolist() == least
        assert taquin.solvable(given, goals=[goal] * len(boards)).tolist() == [
            d >= 0 for d in least
        ]
    legal, best = taquin.legal_moves(boards, goal=goal), taquin.optimal_moves(boards, goal=goal)
    for tiles, distance, *masks in zip(map(flat, boards), least, legal, best, strict=True):
        after = {code(tiles, *move): known.get(end) for move, end in moves_of(tiles).items()}
        nearer = [each for each in after if after[each] == distance - 1]
        assert [np.flatnonzero(mask).tolist() for mask in masks] == [sorted(after), sorted(nearer)]
    found = taquin.solutions(boards, goal=goal)
    ends = taquin.apply(boards, found.moves, goal=goal)
    for tiles, codes, end in zip(map(flat, boards), found.moves.tolist(), ends, strict=True):
        for made in (each for each in codes if each >= 0):
            tiles = {code(tiles, *move): after for move, after in moves_of(tiles).items()}[made]
        assert tiles == flat(end) and known.get(tiles, 0) == 0
    scores = taquin.scores(boards, found.moves, goal=goal, excess=True)
    assert scores.excess.tolist() == [min(each, 0) for each in least]
    bounds = taquin.estimates(boards, goal=goal).manhattan
    assert all(bound <= each or each < 0 for bound, each in zip(bounds, least, strict=True))


def test_one_board(puzzle):
    goal, boards, known = puzzle
    for board in boards[::6]:
        assert taquin.distance(board, goal=goal) == known.get(flat(board), -1)
        if not known.get(flat(board)):
            continue
        solution = taquin.solve(board, goal=goal)
        assert (solution.board, solution.goal) == (board.tolist(), goal)
        path = pairwise(map(flat, solution.boards))
        for (row, col, letter), (before, after) in zip(solution.slides, path, strict=True):
            assert moves_of(before)[3 * row + col, letter] == after
        assert taquin.check(board, solution.moves, goal=goal).status == "optimal"
        assert taquin.scores([board], [solution.moves], goal=goal).solved.all()
        assert ElementTree.fromstring(solution._repr_svg_()).tag.endswith("svg")

        hint = taquin.hint(board, goal=goal, solution=solution)
        assert hint.length == known[flat(board)]
        assert (hint.slides is None) == (flat(goal).count(0) == 1)
        for row, col, letter in hint.slides or []:
            assert known[moves_of(flat(board))[3 * row + col, letter]] == hint.length - 1

        slid = taquin.solve(board, goal=goal, metric="multi")
        assert len(list(slid.boards)) == slid.length + 1 and slid.boards[-1] == goal


def test_generate(puzzle):
    goal, _, known = puzzle
    size = len(goal), 3
    assert all(flat(board) in known for board in taquin.generate(size, 50, goal=goal, seed=1))
    assert known[flat(taquin.generate(size, goal=goal, distance=4))] == 4


def test_a_second_blank_needs_a_goal():
    board = [[1, 2, 3], [0, 4, 0]]
    assert taquin.distance(board, goal="last") == taquin.distances([board], goal="last")[0] == 1
    for call in (taquin.distance, lambda each: taquin.distances([each])):
        with pytest.raises(ValueError, match="blank"):
            call(board)
    mixed = taquin.legal_moves([board, [[1, 2], [0, 3]]], goal="last")
    assert mixed.shape == (2, 24) and np.flatnonzero(mixed[1]).tolist() == [1, 2]
    with pytest.raises(ValueError, match=r"board 0: move 1 is illegal: no tile at \[0, 1\]"):
        taquin.apply([board], [4 * 1 + 1], goal="last")


def test_walls_are_checked():
    assert taquin.inspect("1 2 3/4 = 5/6 0 7").board[1] == [4, WALL, 5]
    assert taquin.distances([[1, 2, 3, 4, WALL, 5, 6, -1, 7]]).tolist() == [1]
    with pytest.raises(ValueError, match=r"board 0: .*same walls"):
        taquin.distances([[[1, 2], [WALL, 0]]], goal=[[1, WALL], [2, 0]])
    with pytest.raises(ValueError, match="board 0: tile 65534 is out of range"):
        taquin.distances(np.array([[[1, 2], [WALL, 0]]]).astype(np.uint16))
    with pytest.raises(ValueError, match="at most 1024 cells"):
        taquin.distances([[WALL, *range(33 * 33 - 1)]])
