"""What can be told of many boards without a search. All of it uses all cores, without the GIL.

`boards` has the shape (N, rows, cols), as for `distances`. A `goal` with like tiles lets boards
have them too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_boards, flags, numbers, pack, unpack
from ._batch import MOVES, distances
from ._options import Board, Memory, Metric, Notation, Time, request

Moves: TypeAlias = Sequence[str] | ArrayLike


@dataclass(frozen=True)
class Estimates:
    """Each has a number for each board, as `Inspection` has for one."""

    inversions: NDArray[np.int32]
    misplaced: NDArray[np.int32]
    manhattan: NDArray[np.int32]
    conflict: NDArray[np.int32]


@dataclass(frozen=True)
class Scores:
    """Each has an entry for each board.

    Attributes:
        legal: Whether the moves could all be read and made.
        solved: Whether they are legal and end at the goal.
        length: The moves before the first illegal one, in the metric. Unreadable text has none.
        excess: If asked for, the moves over the least. It is -1 where they are no solution, or a
            limit came before the proof of the least.
    """

    legal: NDArray[np.bool_]
    solved: NDArray[np.bool_]
    length: NDArray[np.int32]
    excess: NDArray[np.int32] | None


def _packed(moves: Moves, count: int) -> tuple[int, bytes] | list[str]:
    if isinstance(moves, str):
        raise TypeError("moves must have an entry for each board, not be one string")
    if not isinstance(moves, Sequence) and np.asarray(moves).dtype.kind in "OTU":
        moves = np.asarray(moves).tolist()
    if isinstance(moves, Sequence) and all(isinstance(each, str) for each in moves):
        if len(moves) != count:
            raise ValueError(f"there are {count} boards, but moves for {len(moves)}")
        # A lone surrogate is no move, and must not fail the whole batch.
        return [str(each).encode(errors="replace").decode() for each in moves]
    try:
        codes = np.asarray(moves)
    except ValueError as error:
        raise ValueError("rows of moves must have one length: pad them with -1") from error
    if codes.size and codes.dtype.kind not in "iu":
        raise TypeError(f"moves must be all text or all integers, not {codes.dtype}")
    if codes.ndim not in (1, 2) or len(codes) != count:
        raise ValueError(f"moves must have the shape ({count},) or ({count}, K), not {codes.shape}")
    if codes.size and not -1 <= int(codes.min()) <= int(codes.max()) < len(MOVES):
        raise ValueError("a move is an index in taquin.MOVES, or -1 for none")
    return codes.size // max(count, 1), codes.astype(np.int8).tobytes()


def estimates(boards: ArrayLike, *, goal: Board = "last", threads: int | None = None) -> Estimates:
    """Returns the inversions and the textbook estimates of each board."""
    return Estimates(
        *numbers(_native.estimates(request(goal=goal, threads=threads), pack(as_boards(boards))), 4)
    )


def solvable(
    boards: ArrayLike, *, goal: Board = "last", threads: int | None = None
) -> NDArray[np.bool_]:
    """Tells for each board whether some moves lead to the goal."""
    return flags(_native.solvable(request(goal=goal, threads=threads), pack(as_boards(boards))))


def legal_moves(
    boards: ArrayLike, *, goal: Board = "last", threads: int | None = None
) -> NDArray[np.bool_]:
    """Returns an (N, 4) mask of the moves that can be made. The columns are `MOVES`."""
    legal = _native.legal_moves(request(goal=goal, threads=threads), pack(as_boards(boards)))
    return flags(legal).reshape(-1, len(MOVES))


def apply(
    boards: ArrayLike,
    moves: Moves,
    *,
    goal: Board = "last",
    notation: Notation | None = None,
    threads: int | None = None,
) -> NDArray[np.uint16]:
    """Returns the boards after their moves.

    Args:
        moves: For each board: text as `check` takes it, an index in `MOVES`, or a row of such
            indices. An index of -1 is no move.

    Raises:
        ValueError: A move cannot be read or made. The message names the board and the move.
    """
    array, asked = as_boards(boards), request(goal=goal, notation=notation, threads=threads)
    tiles = _native.apply(asked, pack(array), _packed(moves, len(array)))
    return unpack(array.shape[1], array.shape[2], tiles)


def scores(
    boards: ArrayLike,
    moves: Moves,
    *,
    goal: Board = "last",
    metric: Metric = "single",
    notation: Notation | None = None,
    excess: bool = False,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Scores:
    """Replays each board's moves, which are as for `apply`. Bad moves raise nothing.

    Args:
        excess: Also prove the distance of each solved board, within `time_limit` for each.
    """
    array = as_boards(boards)
    asked = request(goal=goal, metric=metric, notation=notation)
    asked |= request(time_limit=time_limit, threads=threads, memory=memory)
    legal, solved, length = numbers(
        _native.scores(asked, pack(array), _packed(moves, len(array))), 3
    )
    over = None
    if excess:
        # A board often comes with many answers.
        different, places = np.unique(array[solved > 0], axis=0, return_inverse=True)
        least, most = distances(
            different,
            goal=goal,
            metric=metric,
            time_limit=time_limit,
            threads=threads,
            memory=memory,
            bounds=True,
        )[places.ravel()].T
        made, over = length[solved > 0], np.full(len(array), -1, np.int32)
        over[solved > 0] = np.where(np.minimum(most, made) == least, made - least, -1)
    return Scores(legal > 0, solved > 0, length, over)
