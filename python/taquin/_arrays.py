"""Arrays of boards, to and from the native module's bytes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Boards: TypeAlias = NDArray[np.integer[Any]]
# Rows, columns, tiles, and the first board's index among all.
Packed: TypeAlias = tuple[int, int, bytes, int]


def as_boards(boards: ArrayLike) -> Boards:
    """Checks the shape and the type, without copying an array."""
    array = np.asarray(boards)
    if array.ndim != 3:
        raise ValueError(f"boards must have the shape (N, rows, cols), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must be integers, not {array.dtype}")
    return array


def pack(boards: Boards, first: int = 0) -> Packed:
    _, rows, cols = boards.shape
    last = rows * cols - 1
    # Narrowing to 16 bits would turn some bad tiles into good ones.
    if boards.size and (int(boards.min()) < 0 or int(boards.max()) > 0xFFFF):
        place = tuple(np.argwhere((boards < 0) | (boards > np.int64(last)))[0])
        raise ValueError(
            f"board {first + place[0]}: tile {boards[place]} is out of range (0 to {last})"
        )
    return rows, cols, boards.astype("<u2", copy=False).tobytes(), first


def unpack(rows: int, cols: int, tiles: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(tiles, "<u2").astype(np.uint16).reshape(-1, rows, cols)


def numbers(packed: bytes, columns: int) -> list[NDArray[np.int32]]:
    """So many numbers for each board, as one array for each."""
    return list(np.frombuffer(packed, "<i4").reshape(-1, columns).T.astype(np.int32, order="C"))


def flags(packed: bytes) -> NDArray[np.bool_]:
    return np.frombuffer(packed, np.uint8).astype(np.bool_)
