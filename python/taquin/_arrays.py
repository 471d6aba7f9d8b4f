"""Arrays from the native module's bytes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

WALL = -2
# A larger board has no walls, and may have a tile with the same 16 bits.
MOST_SHAPED_CELLS = 1024

Tiles: TypeAlias = NDArray[np.integer[Any]]


def with_walls(boards: NDArray[np.uint16]) -> Tiles:
    """Boards of one shape, in a signed type if they have walls."""
    signed = boards.view(np.int16)
    return signed if boards[:1].size <= MOST_SHAPED_CELLS and signed.min(initial=0) < 0 else boards


def unpack(rows: int, cols: int, tiles: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(tiles, "<u2").astype(np.uint16).reshape(-1, rows, cols)


def numbers(packed: bytes, columns: int) -> list[NDArray[np.int32]]:
    """So many numbers for each board, as one array for each."""
    return list(np.frombuffer(packed, "<i4").reshape(-1, columns).T.astype(np.int32, order="C"))


def flags(packed: bytes) -> NDArray[np.bool_]:
    return np.frombuffer(packed, np.uint8).astype(np.bool_)
