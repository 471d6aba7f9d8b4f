"""The moves of a batch, as people hold them and as the native module takes them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import MOST_SHAPED_CELLS
from ._columns import entries, is_missing

MOVES = ("U", "D", "L", "R")
"""What the columns and the codes of moves stand for: the way the tile slides.

With several blanks, a code also names the tile: it is 4 * its cell + the index here.
"""

Moves: TypeAlias = Sequence[str | None] | Sequence[ArrayLike | None] | ArrayLike
PackedMoves: TypeAlias = tuple[int, bytes] | list[str | None]

_PADDING, _MISSING = -1, -2
_MOST_CODES = len(MOVES) * MOST_SHAPED_CELLS
_MIXED = "moves must be all text or all integers"


def _texts(given: list[Any]) -> list[str | None]:
    texts: list[str | None] = []
    for index, entry in enumerate(given):
        if isinstance(entry, str):
            # A lone surrogate is no move, and must not fail the whole batch.
            texts.append(entry if entry.isascii() else entry.encode(errors="replace").decode())
        elif is_missing(entry):
            texts.append(None)
        else:
            raise TypeError(f"{_MIXED}, but board {index} has {entry!r} among text")
    return texts


def _padded(given: list[Any]) -> NDArray[np.float64]:
    """Rows of any lengths, with NaN in those that are missing."""
    rows = [[np.nan] if is_missing(entry) else np.ravel(entry) for entry in given]
    codes = np.full((len(rows), max(map(len, rows))), _PADDING, np.float64)
    for index, row in enumerate(rows):
        if len(row) and np.asarray(row).dtype.kind not in "iuf":
            raise TypeError(f"{_MIXED}, but board {index} has {given[index]!r}")
        codes[index, : len(row)] = row
    return codes


def _codes(given: NDArray[Any] | list[Any]) -> NDArray[Any]:
    if isinstance(given, np.ndarray):
        return given
    try:
        codes = np.asarray(given)
    except ValueError:
        return _padded(given)
    return codes if codes.dtype.kind in "iufb" else _padded(given)


def pack_moves(moves: Moves, count: int) -> PackedMoves:
    if isinstance(moves, str):
        raise TypeError("moves must have an entry for each board, not be one string")
    given = entries(moves)
    if isinstance(given, list) and any(isinstance(entry, str) for entry in given):
        if len(given) != count:
            raise ValueError(f"there are {count} boards, but moves for {len(given)}")
        return _texts(given)
    codes = _codes(given)
    if codes.ndim not in (1, 2) or len(codes) != count:
        raise ValueError(f"moves must have the shape ({count},) or ({count}, K), not {codes.shape}")
    # A column of integers becomes one of floats when it has a gap.
    gaps = np.isnan(codes) if codes.dtype.kind == "f" else None
    known = codes if gaps is None else codes[~gaps]
    if codes.dtype.kind not in "iuf" or (gaps is not None and (known != np.rint(known)).any()):
        raise TypeError(f"{_MIXED}, not {codes.dtype}")
    if known.size and not _PADDING <= known.min().item() <= known.max().item() < _MOST_CODES:
        raise ValueError(
            "a move is an index in taquin.MOVES, plus 4 * the tile's cell with several blanks, "
            "or -1 for none"
        )
    if gaps is not None:
        codes = np.where(gaps, _MISSING, codes)
    return codes.size // max(count, 1), codes.astype("<i2").tobytes()
