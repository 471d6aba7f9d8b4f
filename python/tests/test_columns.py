"""Batches in the forms in which people hold them."""

from itertools import permutations

import numpy as np
import pytest

import taquin

ALL = list(permutations(range(6)))
FLAT = np.array(ALL)
BOARDS = FLAT.reshape(-1, 2, 3)
TEXTS = ["{} {} {}/{} {} {}".format(*tiles) for tiles in ALL]
MIXED = [[[1, 2], [0, 3]], [[4, 1, 2], [5, 0, 3]], [1, 2, 3, 4, 5, 6, 0, 7, 8], [[2, 1], [3, 0]]]


@pytest.fixture(scope="module")
def expected(truth):
    return [truth.get(tiles, -1) for tiles in ALL]


@pytest.mark.parametrize(
    ("boards", "options"),
    [
        (FLAT, {"size": (2, 3)}),
        (FLAT, {"goal": "1 2 3/4 5 0"}),
        (FLAT, {"goals": ["1 2 3/4 5 0"] * 720}),
        (ALL, {"size": "2x3"}),
        (TEXTS, {}),
        (TEXTS, {"goal": [1, 2, 3, 4, 5, 0]}),
        (TEXTS, {"goals": [[[1, 2, 3], [4, 5, 0]]] * 720}),
        (np.array(TEXTS), {}),
        ([str(list(tiles)) for tiles in ALL], {"size": (2, 3)}),
        ([str(list(tiles)) for tiles in ALL], {"goal": "1 2 3/4 5 0"}),
        ([text.translate(str.maketrans("012345", "_abcde")) for text in TEXTS], {}),
        (np.where(BOARDS == 0, -1, BOARDS), {}),
        (np.where(BOARDS == 0, 6, BOARDS).astype("u1"), {"blank": 6}),
    ],
)
def test_every_form_matches_breadth_first_search(boards, options, expected):
    assert taquin.distances(boards, **options).tolist() == expected
    assert taquin.solvable(boards, **options).tolist() == [each >= 0 for each in expected]
    found = taquin.solutions(boards, **options)
    scores = taquin.scores(boards, found.moves, excess=True, **options)
    assert scores.excess.tolist() == [min(each, 0) for each in expected]


def test_pandas_arrow_and_parquet(expected, tmp_path):
    pandas, parquet = pytest.importorskip("pandas"), pytest.importorskip("pyarrow.parquet")
    frame = pandas.DataFrame({"text": TEXTS, "flat": FLAT.tolist(), "rows": BOARDS.tolist()})
    frame.to_parquet(tmp_path / "boards.parquet", row_group_size=100)
    tables = (
        frame,
        pandas.read_parquet(tmp_path / "boards.parquet"),
        pandas.read_parquet(tmp_path / "boards.parquet", dtype_backend="pyarrow"),
        parquet.read_table(tmp_path / "boards.parquet"),
    )
    columns = [table[name] for table in tables for name in frame]
    cells = pandas.DataFrame(FLAT)
    for column in (*columns, frame[["text"]], cells, cells.convert_dtypes()):
        assert taquin.distances(column, size=(2, 3)).tolist() == expected
    assert taquin.distances(frame.text[::-1]).tolist() == expected[::-1]
    for answers, kind in [("L", "string"), ("L", "str"), (2, "Int8"), (2, float), ([2], object)]:
        moves = pandas.Series([answers, None], dtype=kind)
        assert taquin.scores(MIXED[:1] * 2, moves).solved.tolist() == [True, False]


def test_mixed_sizes():
    texts = ["1 2/0 3", "4 1 2/5 0 3", "123456078", "2 1/3 0"]
    for boards in (MIXED, texts):
        assert taquin.distances(boards).tolist() == [1, 5, 2, -1]
        ends = taquin.apply(boards, taquin.solutions(boards).moves)
        assert ends[1].tolist() == [[1, 2, 3], [4, 5, 0]]
        assert ends[2].ravel().tolist() == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    assert taquin.distances([]).shape == (0,)


def test_a_goal_for_each_row(slide):
    pairs = np.random.default_rng(1).integers(720, size=(2, 150))

    def distance(start, goal):
        level, seen, depth = {start}, {start, None}, 0
        while level and goal not in level:
            level = {slide(tiles, 3, letter) for tiles in level for letter in "UDLR"} - seen
            seen, depth = seen | level, depth + 1
        return depth if level else -1

    wanted = [distance(ALL[start], ALL[goal]) for start, goal in pairs.T]
    forms = BOARDS, np.array(TEXTS)
    for boards, goals in [(one[pairs[0]], other[pairs[1]]) for one in forms for other in forms]:
        assert taquin.distances(boards, goals=goals).tolist() == wanted
        ends = taquin.apply(boards, taquin.solutions(boards, goals=goals).moves)
        assert (ends == BOARDS[pairs[1]]).all((1, 2)).tolist() == [each >= 0 for each in wanted]
    boards = ["1 0 2/5 4 3", "1 0/2 3", "2 1 1/1 2 0"]
    assert taquin.distances(boards, goals=["1 2 3/? ? ?", "first", "1 1 1/2 2 0"]).tolist() == [
        2,
        1,
        6,
    ]
    assert taquin.distances(["Start: 1 0/2 3\nGoal: 0 1/2 3"]).tolist() == [1]


def test_a_limit_keeps_the_earlier_answers_of_every_size():
    near, hard = taquin.generate(7, distance=4), taquin.generate(7, seed=1)
    with pytest.raises(taquin.LimitError, match="board 3") as caught:
        taquin.distances([near, *MIXED[:2], hard, MIXED[0], near], time_limit=0.5)
    assert caught.value.partial.tolist() == [4, 1, 5]


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        (FLAT, {}, "board 0: .*size="),
        (BOARDS, {"size": (3, 2)}, "board 0: it is 2x3, but size= says 3x2"),
        ([[1, 2, 3, 0], [1, 2, -1, 0]], {}, "board 1: there is both a 0 and -1"),
        (["1 2/3 0", "1 2/2 0"], {}, "board 1: .*tile 2 is repeated"),
        (["1 2/3 0", None], {}, "entry 1 is None"),
        ([MIXED[0], None], {}, "board 1 is missing"),
        ([MIXED[0], [[1, 2], [0]]], {}, "board 1: its rows differ"),
        ([*MIXED, [[1, 2], [0, -3]]], {}, "board 4: tile -3"),
        (MIXED, {"goal": "1 2/3 0"}, "board 1: the board is 2x3 but the goal is 2x2"),
        (MIXED[:2], {"goals": MIXED[:1] * 2}, "board 1: the board is 2x3 but the goal is 2x2"),
        (MIXED[:1], {"goals": [[1, 2, 7, 0]]}, "board 0: goal: tile 7 is out of range"),
        (BOARDS, {"goals": BOARDS[1:]}, "720 boards, but 719 goals"),
        (BOARDS, {"goal": BOARDS}, "goals="),
        (BOARDS, {"goal": "last", "goals": BOARDS}, "not both"),
    ],
)
def test_a_fault_is_named(boards, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        taquin.distances(boards, **options)


def test_a_notice_is_given_once(caplog):
    assert taquin.distances(["1 2/3 0", "1 2/4 3", "1 2/4 3"]).tolist() == [0, 1, 1]
    assert [message[:8] for message in caplog.messages] == ["board 1:"]


@pytest.mark.parametrize("missing", [None, float("nan")])
@pytest.mark.parametrize("answer", ["L", 2, [1, 0, 2]])
def test_a_missing_answer_is_a_verdict(answer, missing):
    solved = [[1, 2], [3, 0]]
    scores = taquin.scores([MIXED[0], solved], [answer, missing], excess=True)
    assert scores.legal.tolist() == scores.solved.tolist() == [True, False]
    assert (scores.length[1], scores.excess[1]) == (0, -1)
    assert not taquin.scores([solved], [missing]).solved.any()


def test_apply_steps_like_an_environment(slide):
    actions = np.random.default_rng(1).integers(4, size=(720, 6))
    wanted = []
    for tiles, row in zip(ALL, actions, strict=True):
        for action in row:
            tiles = slide(tiles, 3, taquin.MOVES[action]) or tiles
        wanted.append([tile or -1 for tile in tiles])
    states = np.where(FLAT == 0, -1, FLAT).astype(np.int8)
    ends = taquin.apply(states, actions, size=(2, 3), skip_illegal=True)
    assert (ends.tolist(), ends.dtype) == (wanted, np.int8)
    texts = ["".join(taquin.MOVES[action] for action in row) for row in actions]
    assert taquin.apply(states, texts, size=(2, 3), skip_illegal=True).tolist() == wanted
