"""Many boards at a time."""

import secrets
from collections.abc import Callable
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_boards, pack, unpack
from ._errors import LimitError
from ._options import Board, Memory, Metric, Request, Size, Time, request
from ._progress import Progress, reporter

MOVES = ("U", "D", "L", "R")
"""The columns of `optimal_moves`: the way the tile slides. The blank goes the opposite way."""


def _label(
    labeller: Callable[..., tuple[bytes, LimitError | None]],
    decode: Callable[[bytes], NDArray[Any]],
    boards: ArrayLike,
    asked: Request,
    progress: Progress,
) -> NDArray[Any]:
    array = as_boards(boards)
    packed = pack(array)
    # A bad last row should not come to light after hours of work.
    _native.check(asked, packed)
    with reporter(progress, len(array)) as report:
        labels, limit = labeller(asked, packed, report, None)
    if limit is not None:
        limit.partial = decode(labels)
        raise limit
    return decode(labels)


def decode_distances(labels: bytes) -> NDArray[np.int32]:
    return np.frombuffer(labels, "<i4").astype(np.int32)


def distances(
    boards: ArrayLike,
    *,
    goal: Board = "last",
    metric: Metric = "single",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
    progress: Progress = False,
) -> NDArray[np.int32]:
    """Returns the least number of moves for each board, or -1 where it is unsolvable.

    It uses all cores, releases the GIL and stops on Ctrl-C. The other arguments are those of
    `solve`.

    Args:
        boards: Shape (N, rows, cols), of any integer type and layout, with 0 for the blank.
        time_limit: For each board. There is no default.
        progress: True for a line on standard error, or a function of (done, total).

    Raises:
        ValueError: A board is bad. The message has its index, and nothing was searched yet.
        LimitError: A board ran into a limit. It carries the bounds and the earlier answers.
    """
    asked = request(goal=goal, metric=metric, time_limit=time_limit, threads=threads, memory=memory)
    return _label(_native.distances, decode_distances, boards, asked, progress)


def optimal_moves(
    boards: ArrayLike,
    *,
    goal: Board = "last",
    metric: Metric = "single",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
    progress: Progress = False,
) -> NDArray[np.bool_]:
    """Returns an (N, 4) mask of the moves with which a shortest solution can begin.

    The columns are `MOVES`: a tile slides up, down, left, right. The row of a solved or an
    unsolvable board is all False. The arguments and exceptions are those of `distances`.
    """
    asked = request(goal=goal, metric=metric, time_limit=time_limit, threads=threads, memory=memory)

    def decode(labels: bytes) -> NDArray[np.bool_]:
        return np.frombuffer(labels, np.uint8).astype(np.bool_).reshape(-1, len(MOVES))

    return _label(_native.optimal_moves, decode, boards, asked, progress)


@overload
def generate(
    size: Size,
    count: None = None,
    *,
    seed: int | None = ...,
    distance: int | None = ...,
    goal: Board = ...,
    metric: Metric = ...,
    time_limit: Time = ...,
    threads: int | None = ...,
    memory: Memory | None = ...,
) -> list[list[int]]: ...
@overload
def generate(
    size: Size,
    count: int,
    *,
    seed: int | None = ...,
    distance: int | None = ...,
    goal: Board = ...,
    metric: Metric = ...,
    time_limit: Time = ...,
    threads: int | None = ...,
    memory: Memory | None = ...,
) -> NDArray[np.uint16]: ...
def generate(
    size: Size,
    count: int | None = None,
    *,
    seed: int | None = None,
    distance: int | None = None,
    goal: Board = "last",
    metric: Metric = "single",
    time_limit: Time = 60,
    threads: int | None = None,
    memory: Memory | None = None,
) -> list[list[int]] | NDArray[np.uint16]:
    """Makes solvable boards: uniformly random, or at a proven distance from the goal.

    Args:
        size: One number for a square, (rows, cols), or text such as "2x3".
        count: Return an array of shape (count, rows, cols) instead of the rows of one board.
        seed: A seed gives the same boards as `taquin generate --seed`.
        distance: Make boards exactly this many moves from the goal.
        time_limit: For each board at a distance.

    Raises:
        ValueError: An option is bad, or no board is that far.
        LimitError: No board was proven to be that far within the limits.
    """
    asked = {"count": 1, "seed": secrets.randbits(64)} | request(**locals())
    boards = unpack(*_native.generate(asked))
    return boards[0].tolist() if count is None else boards
