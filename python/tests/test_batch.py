import _thread
import signal
import threading
from itertools import permutations

import numpy as np
import pytest

import taquin

ALL = list(permutations(range(6)))
BOARDS = np.array(ALL).reshape(-1, 2, 3)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", "i8", "u8"])
def test_distances_match_breadth_first_search(dtype, truth):
    assert taquin.distances(BOARDS.astype(dtype)).tolist() == [truth.get(b, -1) for b in ALL]


def test_any_layout_will_do():
    expected = taquin.distances(BOARDS)
    assert np.array_equal(taquin.distances(np.asfortranarray(BOARDS)), expected)
    assert np.array_equal(taquin.distances(BOARDS[::-7]), expected[::-7])
    assert np.array_equal(taquin.distances(BOARDS.tolist()), expected)
    assert np.array_equal(taquin.distances(np.tile(BOARDS, (100, 1, 1))), np.tile(expected, 100))
    assert taquin.distances(BOARDS[:0]).shape == (0,)
    assert taquin.optimal_moves(BOARDS[:0]).shape == (0, 4)


def test_optimal_moves_match_breadth_first_search(truth, slide):
    expected = [
        [b in truth and truth.get(slide(b, 3, letter)) == truth[b] - 1 for letter in taquin.MOVES]
        for b in ALL
    ]
    assert taquin.optimal_moves(BOARDS).tolist() == expected


@pytest.mark.parametrize(
    ("tile", "cause"),
    [(1, "tile 1 is repeated"), (-3, "tile -3 is out"), (6, "tile 6 is out"), (65536, "65536")],
)
def test_a_bad_row_is_named(tile, cause):
    boards = BOARDS.copy()
    boards[77, 0, 0] = tile
    with pytest.raises(ValueError, match=f"board 77: .*{cause}"):
        taquin.distances(boards)


def test_other_shapes_and_types_are_refused():
    for one_board in (BOARDS[0], BOARDS[0].ravel()):
        with pytest.raises(ValueError, match=r"shape \(N, rows, cols\)"):
            taquin.distances(one_board)
    with pytest.raises(TypeError, match="integers"):
        taquin.distances(BOARDS.astype(float))


def test_a_limit_keeps_the_earlier_answers():
    boards = [taquin.generate(7, distance=4), taquin.generate(7, seed=1)]
    with pytest.raises(taquin.LimitError, match="board 1") as caught:
        taquin.distances(boards, time_limit=0.3)
    assert caught.value.partial.tolist() == [4]
    assert caught.value.lower_bound < caught.value.upper_bound


def test_progress(capsys):
    heard = []
    taquin.distances(BOARDS, progress=lambda *news: heard.append(news))
    assert heard[-1] == (720, 720)
    taquin.distances(BOARDS, progress=True)
    assert "720 of 720" in capsys.readouterr().err


def test_other_threads_run_and_ctrl_c_stops_an_endless_search():
    # A background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    boards, started = taquin.generate(7, 3, seed=1), threading.Event()
    threading.Thread(target=lambda: started.wait() and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        taquin.distances(boards, progress=lambda *_: started.set())
