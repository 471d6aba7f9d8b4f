"""What can be told of many boards without a search. All of it uses all cores, without the GIL.

`boards`, `goal`, `goals`, `size` and `blank` are as for `distances`. A goal with like tiles lets
boards have them too.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import flags, numbers
from ._batch import solve_batch
from ._columns import Batch, Boards
from ._moves import MOVES, Moves, pack_moves
from ._options import Board, Label, Memory, Metric, Notation, Request, Size, Time, request


@dataclass(frozen=True)
class Estimates:
    """Each has a number for each board, as `Inspection` has for one.

    Attributes:
        tables: If asked for, the lower bound of additive pattern tables.
    """

    inversions: NDArray[np.int32]
    misplaced: NDArray[np.int32]
    manhattan: NDArray[np.int32]
    conflict: NDArray[np.int32]
    tables: NDArray[np.int32] | None = None


@dataclass(frozen=True)
class Scores:
    """Each has an entry for each board.

    Attributes:
        legal: Whether the moves could all be read and made. None and NaN cannot.
        solved: Whether they are legal and end at the goal.
        length: The moves before the first illegal one, in the metric. Unreadable text has none.
        excess: If asked for, the moves over the least. It is -1 where they are no solution, or a
            limit came before the proof of the least.
    """

    legal: NDArray[np.bool_]
    solved: NDArray[np.bool_]
    length: NDArray[np.int32]
    excess: NDArray[np.int32] | None


def estimates(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    tables: bool = False,
    threads: int | None = None,
) -> Estimates:
    """Returns the inversions and the textbook estimates of each board.

    Args:
        tables: Also give the bound of pattern tables on single-tile moves. They depend on the size
            and the goal alone, so it is the same on every call. The first call builds them.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked, packed = batch.reading | request(threads=threads), batch.pack()
    inversions, misplaced, manhattan, conflict = numbers(_native.estimates(asked, packed), 4)
    bounds = numbers(_native.table_bounds(asked, packed), 1)[0] if tables else None
    return Estimates(inversions, misplaced, manhattan, conflict, bounds)


def solvable(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Tells for each board whether some moves lead to the goal."""
    batch = Batch.of(boards, goal, goals, size, blank)
    return flags(_native.solvable(batch.reading | request(threads=threads), batch.pack()))


def legal_moves(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Returns an (N, 4) mask of the moves that can be made.

    The columns are `MOVES`. With several blanks, there are four for each cell.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked, packed = batch.reading | request(threads=threads), batch.pack()
    codes = _native.check(asked, packed) if batch.may_have_several_blanks else len(MOVES)
    return flags(_native.legal_moves(asked, packed, codes)).reshape(-1, codes)


def apply(
    boards: Boards,
    moves: Moves,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    notation: Notation | None = None,
    skip_illegal: bool = False,
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns the boards after their moves.

    Arrays keep their shape and their label for the blank, and text gives (N, rows, cols). Boards of
    mixed sizes give an array of arrays.

    Args:
        moves: For each board: text as `check` takes it, a code as `MOVES` describes, or a row of
            codes. A code of -1 is no move.
        skip_illegal: An illegal move leaves its board as it is, as in an environment, and the moves
            after it are still made.

    Raises:
        ValueError: A move cannot be read or made. The message names the board and the move.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked, packed = batch.reading | request(notation=notation, threads=threads), batch.pack()
    tiles = _native.apply(asked, packed, pack_moves(moves, len(batch)), skip_illegal)

    def shapes() -> Iterator[tuple[int, int]]:
        rows, cols = numbers(_native.sizes(asked, packed), 2)
        yield from zip(rows.tolist(), cols.tolist(), strict=True)

    return batch.like_boards(np.frombuffer(tiles, "<u2").astype(np.uint16), shapes())


def scores(
    boards: Boards,
    moves: Moves,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    notation: Notation | None = None,
    excess: bool = False,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Scores:
    """Replays each board's moves, which are as for `apply`. Bad or missing moves raise nothing.

    Args:
        excess: Also prove the distance of each solved board, within `time_limit` for each.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked = request(metric=metric, notation=notation)
    asked |= request(time_limit=time_limit, threads=threads, memory=memory)
    scored = _native.scores(batch.reading | asked, batch.pack(), pack_moves(moves, len(batch)))
    legal, solved, length = numbers(scored, 3)
    over = None
    if excess:
        over, rows = np.full(len(batch), -1, np.int32), np.flatnonzero(solved)
        over[rows] = _excess(batch[rows], length[rows], asked)
    return Scores(legal > 0, solved > 0, length, over)


def _excess(batch: Batch, made: NDArray[np.int32], asked: Request) -> NDArray[np.int32]:
    # A board often comes with many answers.
    firsts: dict[Hashable, int] = {}
    same_as = [firsts.setdefault(key, row) for row, key in enumerate(batch.keys())]
    different, places = np.unique(np.array(same_as, np.intp), return_inverse=True)
    found = solve_batch(batch[different], asked | request(optimal=True), False)
    least, most = found.lower_bounds[places], found.lengths[places]
    return np.where(np.minimum(most, made) == least, made - least, -1)
