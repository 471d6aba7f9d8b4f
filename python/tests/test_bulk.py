"""Arrays of boards: solutions, facts, scores and levels."""

import numpy as np
import pytest

import taquin

UNSOLVABLE = [[2, 1, 3], [4, 5, 6], [7, 8, 0]]


def test_solutions_replay_to_the_goal():
    boards = np.concatenate([taquin.generate(3, 5000, seed=1), [UNSOLVABLE]])
    found = taquin.solutions(boards)
    assert (found.lengths == taquin.distances(boards)).all()
    assert (found.lower_bounds == found.lengths).all() and (found.moves[-1] == -1).all()
    assert (taquin.apply(boards, found.moves)[:-1] == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]).all()
    assert (taquin.solvable(boards) == (found.lengths >= 0)).all()
    assert (taquin.estimates(boards).conflict <= found.lengths)[:-1].all()
    assert taquin.solutions(boards[:0]).moves.shape == (0, 0)


def test_bounds_go_on_past_hard_boards():
    boards = taquin.generate(7, 3, seed=1)
    boards[1] = taquin.generate(7, walk=4)
    lower, upper = taquin.distances(boards, time_limit=0.3, bounds=True).T
    assert (lower < upper).tolist() == [True, False, True] and upper[1] == 4
    assert (lower >= taquin.estimates(boards).manhattan).all()


def test_legal_moves_are_those_that_apply_takes():
    boards = taquin.generate((2, 3), 40, seed=1)
    for board, legal in zip(boards, taquin.legal_moves(boards), strict=True):
        row, col = np.argwhere(board == 0)[0]
        assert legal.tolist() == [row < 1, row > 0, col < 2, col > 0]
        with pytest.raises(ValueError, match="board 0: move 1 is illegal"):
            taquin.apply([board], [legal.argmin()])


def test_scores_take_any_text():
    answers = ["L", "left", "3", "DUL", "D", "LL", "I give up", "", "\ud800"]
    scores = taquin.scores([[[1, 2], [0, 3]]] * len(answers), answers, excess=True)
    assert scores.legal.tolist() == [1, 1, 1, 1, 1, 0, 0, 1, 0]
    assert scores.solved.tolist() == [1, 1, 1, 1, 0, 0, 0, 0, 0]
    assert scores.length.tolist() == [1, 1, 1, 3, 1, 1, 0, 0, 0]
    assert scores.excess.tolist() == [0, 0, 0, 2, -1, -1, -1, -1, -1]
    with pytest.raises(ValueError, match="moves for 1"):
        taquin.scores([UNSOLVABLE] * 2, ["L"])


@pytest.mark.parametrize("kind", [str, object])
def test_scores_of_many_answers_to_few_boards(kind):
    boards = np.tile(taquin.generate(3, 3, seed=1), (3000, 1, 1))
    lessons = [taquin.solve(board, method="human") for board in boards[:3]]
    answers = np.array([lesson.moves for lesson in lessons] * 3000, kind)
    answers[-1] = ""
    excess = [lesson.length - taquin.distance(lesson.board) for lesson in lessons] * 3000
    assert taquin.scores(boards, answers, excess=True).excess.tolist() == [*excess[:-1], -1]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([0.5, 1], "all text or all integers"),
        ([-3, 0], "an index in taquin.MOVES"),
        ([4, 0], "an index in taquin.MOVES"),
        (["", "Q"], 'board 1: .*"Q" is not a move'),
        (["D", None], "board 1: its moves are missing"),
        (["L", 2], "all text or all integers"),
        ("DD", "not be one string"),
    ],
)
def test_bad_moves_name_the_cause(moves, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        taquin.apply([UNSOLVABLE] * 2, moves)


def test_levels():
    made = taquin.levels(4, 300, distance=range(7, 9), unique=True, seed=1)
    assert len(np.unique(made.boards, axis=0)) == 300 and set(made.distances) == {7, 8}
    assert (taquin.distances(made.boards) == made.distances).all()


@pytest.mark.parametrize("count", [10**12, 10**19])
def test_a_count_that_cannot_fit(count):
    with pytest.raises(MemoryError):
        taquin.generate(100, count)


def test_the_tables_bound_is_the_same_on_every_call():
    boards = taquin.generate((3, 4), 200, seed=1)
    first = taquin.estimates(boards, tables=True)
    least = taquin.distances(boards)
    assert ((first.manhattan <= first.tables) & (first.tables <= least)).all()
    assert first.tables.mean() > first.conflict.mean()
    assert (taquin.estimates(boards, tables=True, threads=1).tables == first.tables).all()
    assert taquin.estimates(boards).tables is None
    assert taquin.estimates(boards[:0], tables=True).tables.shape == (0,)
    with pytest.raises(ValueError, match=r"board 1: .*without walls"):
        taquin.estimates(["1 2 3/4 5 0", "1 2 3/4 = 0"], tables=True)
