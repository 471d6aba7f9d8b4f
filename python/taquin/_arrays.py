"""Arrays from the native module's bytes."""

import numpy as np
from numpy.typing import NDArray


def unpack(rows: int, cols: int, tiles: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(tiles, "<u2").astype(np.uint16).reshape(-1, rows, cols)


def numbers(packed: bytes, columns: int) -> list[NDArray[np.int32]]:
    """So many numbers for each board, as one array for each."""
    return list(np.frombuffer(packed, "<i4").reshape(-1, columns).T.astype(np.int32, order="C"))


def flags(packed: bytes) -> NDArray[np.bool_]:
    return np.frombuffer(packed, np.uint8).astype(np.bool_)
