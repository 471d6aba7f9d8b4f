"""Searching many boards at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import flags, numbers
from ._columns import Batch, Boards, Packed
from ._errors import LimitError
from ._moves import MOVES
from ._options import Board, Label, Memory, Metric, Request, Size, Time, request
from ._progress import Progress, reporter


@dataclass(frozen=True)
class Solutions:
    """The best solutions found. An unsolvable board has -1 everywhere.

    Attributes:
        lengths: In the metric. One that equals its lower bound is proven shortest.
        lower_bounds: No solution is shorter.
        moves: A row for each board: the code of each tile moved, as `MOVES` describes, and then -1.
    """

    lengths: NDArray[np.int32]
    lower_bounds: NDArray[np.int32]
    moves: NDArray[np.signedinteger[Any]]


def _checked(batch: Batch, asked: Request) -> tuple[Request, Packed, int]:
    """With the number of codes for moves. A bad last row should not come to light after hours."""
    asked, packed = batch.reading | asked, batch.pack()
    return asked, packed, _native.check(asked, packed)


def _decoded(
    labelled: tuple[bytes, LimitError | None], decode: Callable[[bytes], NDArray[Any]]
) -> NDArray[Any]:
    labels, limit = labelled
    if limit is not None:
        limit.partial = decode(labels)
        raise limit
    return decode(labels)


def decode_distances(labels: bytes) -> NDArray[np.int32]:
    return np.frombuffer(labels, "<i4").astype(np.int32)


def distances(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
    progress: Progress = False,
    bounds: bool = False,
) -> NDArray[np.int32]:
    """Returns the least number of moves for each board, or -1 where it is unsolvable.

    It uses all cores, releases the GIL and stops on Ctrl-C. The other arguments are those of
    `solve`.

    Args:
        boards: Integers of the shape (N, rows, cols) or (N, cells), with 0 for the blank, or -1
            where there is no 0. Or a list, or a pandas or Arrow column, with text or an array for
            each board. Their sizes may differ. In an array, -2 is a wall.
        goal: For all boards. Several blanks need one, if only "last".
        goals: One for each board, in any form that `boards` may have.
        size: The shape of flat rows that are not square, unless their goal has it.
        blank: Another label for the blank, such as 16 or "X".
        time_limit: For each board. There is no default.
        progress: True for a line on standard error, or a function of (done, total).
        bounds: Go on past a board that runs into a limit, and return the shape (N, 2): a lower
            and an upper bound for each board, which are equal where it is proven.

    Raises:
        ValueError: A board is bad. The message has its index, and nothing was searched yet.
        LimitError: A board ran into a limit. It carries the bounds and the earlier answers.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked = request(metric=metric, time_limit=time_limit, threads=threads, memory=memory)
    if bounds:
        found = solve_batch(batch, asked | request(optimal=True), progress)
        return np.stack([found.lower_bounds, found.lengths], axis=1)
    asked, packed, _ = _checked(batch, asked)
    with reporter(progress, len(batch)) as report:
        return _decoded(_native.distances(asked, packed, report), decode_distances)


def optimal_moves(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
    progress: Progress = False,
) -> NDArray[np.bool_]:
    """Returns an (N, 4) mask of the moves with which a shortest solution can begin.

    The columns are `MOVES`: a tile slides up, down, left, right. With several blanks, there are
    four for each cell. The row of a solved or an unsolvable board is all False.
    The arguments and exceptions are those of `distances`.
    """
    batch = Batch.of(boards, goal, goals, size, blank)
    asked = request(metric=metric, time_limit=time_limit, threads=threads, memory=memory)
    asked, packed, codes = _checked(batch, asked)
    with reporter(progress, len(batch)) as report:
        labelled = _native.optimal_moves(asked, packed, report, codes)
    return _decoded(labelled, lambda labels: flags(labels).reshape(-1, codes))


def solutions(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    optimal: bool = False,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
    progress: Progress = False,
) -> Solutions:
    """Finds the best solution for each board within the time limit, 2 seconds a board by default.

    The arguments are those of `distances` and `solve`. A board that runs into a limit keeps the
    best solution so far.
    """
    asked = request(metric=metric, optimal=optimal, time_limit=time_limit)
    asked |= request(threads=threads, memory=memory)
    return solve_batch(Batch.of(boards, goal, goals, size, blank), asked, progress)


def solve_batch(batch: Batch, asked: Request, progress: Progress) -> Solutions:
    asked, packed, codes = _checked(batch, asked)
    with reporter(progress, len(batch)) as report:
        (labels, limit), all_moves = _native.solutions(asked, packed, report)
    if limit is not None:
        raise limit
    lengths, lower_bounds, counts = numbers(labels, 3)
    kind = np.int8 if codes == len(MOVES) else np.int16
    moves = np.full((len(batch), counts.max(initial=0)), -1, kind)
    moves[np.arange(moves.shape[1]) < counts[:, None]] = np.frombuffer(all_moves, "<i2")
    return Solutions(lengths, lower_bounds, moves)
