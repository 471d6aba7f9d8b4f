"""Arguments, written as the command line would take them."""

import json
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Board: TypeAlias = str | Sequence[Sequence[int]] | Sequence[int] | NDArray[np.integer[Any]]
Size: TypeAlias = int | tuple[int, int] | str
Time: TypeAlias = float | timedelta | str
Memory: TypeAlias = int | str
Metric: TypeAlias = Literal["single", "multi"]
Method: TypeAlias = Literal["auto", "bfs", "reduce", "beam", "ida"]
ExactMethod: TypeAlias = Literal["auto", "bfs", "ida"]
Heuristic: TypeAlias = Literal["auto", "manhattan", "conflict", "tables"]
Notation: TypeAlias = Literal["tile", "compact", "blank", "numbers"]
Request: TypeAlias = dict[str, str]


def _listed(value: object) -> object:
    """Stands in for what JSON lacks, such as arrays and their scalars."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"a board is text, rows of integers or an array, not {type(value).__name__}")


def _text(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if name in ("board", "goal"):
        return json.dumps(value, default=_listed, separators=(",", ":"))
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    if name == "size" and isinstance(value, Sequence):
        return "x".join(map(str, value))
    return str(value).lower()


def request(**values: object) -> Request:
    """A value of None takes its default."""
    return {name: _text(name, value) for name, value in values.items() if value is not None}


def read(request: Request) -> _native.Puzzle:
    """Reads the request's board, and logs what the user should hear about how."""
    puzzle = _native.Puzzle(request)
    for notice in puzzle.notices:
        logging.getLogger("taquin").warning("%s", notice)
    return puzzle
