"""Making boards."""

import secrets
from dataclasses import dataclass
from typing import TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Tiles, numbers, unpack, with_walls
from ._options import Board, Memory, Metric, Rows, Size, Time, request

Distance: TypeAlias = int | tuple[int, int] | range | str

# Boards cross from the native module in parts of about this many tiles.
_TILES_PER_PART = 1 << 22


@dataclass(frozen=True)
class Levels:
    """Boards, and the least number of moves for each: -1 unless a distance was asked for."""

    boards: Tiles
    distances: NDArray[np.int32]


def _deal(arguments: dict[str, object]) -> Levels:
    distance = arguments["distance"]
    if isinstance(distance, range):
        if distance.step != 1:
            raise ValueError("distance: a range must have a step of 1")
        arguments["distance"] = distance.start, distance.stop - 1
    deck = _native.Deck({"count": 1, "seed": secrets.randbits(64)} | request(**arguments))
    count, rows, cols = deck.shape()
    try:
        boards, pars = np.empty((count, rows, cols), np.uint16), np.empty(count, np.int32)
    except ValueError as error:
        raise MemoryError(f"{count} boards of {rows}x{cols} cannot fit in memory") from error
    step = _TILES_PER_PART // (rows * cols)
    for start in range(0, count, step):
        tiles, distances = deck.deal(min(step, count - start))
        boards[start : start + step] = unpack(rows, cols, tiles)
        pars[start : start + step] = numbers(distances, 1)[0]
    return Levels(with_walls(boards), pars)


@overload
def generate(
    size: Size,
    count: None = None,
    *,
    seed: int | None = ...,
    distance: Distance | None = ...,
    walk: int | None = ...,
    mix: Size | None = ...,
    unique: bool = ...,
    goal: Board = ...,
    metric: Metric = ...,
    time_limit: Time = ...,
    threads: int | None = ...,
    memory: Memory | None = ...,
) -> Rows: ...
@overload
def generate(
    size: Size,
    count: int,
    *,
    seed: int | None = ...,
    distance: Distance | None = ...,
    walk: int | None = ...,
    mix: Size | None = ...,
    unique: bool = ...,
    goal: Board = ...,
    metric: Metric = ...,
    time_limit: Time = ...,
    threads: int | None = ...,
    memory: Memory | None = ...,
) -> Tiles: ...
def generate(
    size: Size,
    count: int | None = None,
    *,
    seed: int | None = None,
    distance: Distance | None = None,
    walk: int | None = None,
    mix: Size | None = None,
    unique: bool = False,
    goal: Board = "last",
    metric: Metric = "single",
    time_limit: Time = 60,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Rows | Tiles:
    """Makes solvable boards: uniformly random, by a walk, or at a proven distance from the goal.

    Args:
        size: One number for a square, (rows, cols), or text such as "2x3".
        count: Return an array of shape (count, rows, cols) instead of the rows of one board.
        seed: A seed gives the same boards as `taquin generate --seed`.
        distance: Make boards exactly this many moves from the goal. (low, high) and "low..high"
            include both ends, and each distance between them is as likely.
        walk: Make boards by this many random moves from the goal.
        mix: Shuffle only a part of this size around the blank, such as "2x4" of a 4x4.
        unique: Make no board twice.
        goal: The boards get its walls and its blanks. With walls, an array is int16, not uint16.
        time_limit: For each board at a distance.

    Raises:
        ValueError: An option is bad, no board is that far, or too few are different.
        LimitError: No board was proven to be that far within the limits.
        MemoryError: So many boards cannot fit.
    """
    boards = _deal(dict(locals())).boards
    return boards[0].tolist() if count is None else boards


def levels(
    size: Size,
    count: int,
    *,
    seed: int | None = None,
    distance: Distance | None = None,
    walk: int | None = None,
    mix: Size | None = None,
    unique: bool = False,
    goal: Board = "last",
    metric: Metric = "single",
    time_limit: Time = 60,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Levels:
    """Does `generate`, and also gives each board's distance, as a level's par."""
    return _deal(dict(locals()))
