"""Arguments, as the plain values that the native module takes."""

import json
import logging
import math
from collections.abc import Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import DoubtError
from ._images import image_in

Rows: TypeAlias = list[list[int]]
Board: TypeAlias = (
    str
    | Sequence[Sequence[int | str]]
    | Sequence[int | str]
    | NDArray[np.integer[Any]]
    | bytes
    | PathLike[str]
)
Crop: TypeAlias = tuple[int, int, int, int]
Label: TypeAlias = int | str
Size: TypeAlias = int | tuple[int, int] | str
Time: TypeAlias = float | timedelta | str
Memory: TypeAlias = int | str
Metric: TypeAlias = Literal["single", "multi"]
Method: TypeAlias = Literal[
    "auto", "bfs", "reduce", "beam", "ida", "human", "dfs", "iddfs", "greedy", "astar"
]
ExactMethod: TypeAlias = Literal["auto", "bfs", "ida", "iddfs", "astar"]
Heuristic: TypeAlias = Literal["auto", "manhattan", "conflict", "tables", "misplaced"]
GoalTest: TypeAlias = Literal["generated", "expanded"]
TextbookMethod: TypeAlias = Literal["bfs", "dfs", "iddfs", "greedy", "astar", "ida"]
Notation: TypeAlias = Literal["tile", "compact", "blank", "numbers"]
Request: TypeAlias = dict[str, Any]


def _plain(value: object) -> object:
    """The nearest value that JSON can hold."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Sequence):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    raise TypeError(f"a board is text, rows of integers or an array, not {type(value).__name__}")


def _argument(name: str, value: object) -> object:
    """An option of another type, such as a Decimal, counts as its text."""
    try:
        return _plain(value)
    except TypeError:
        if name in ("board", "goal"):
            raise
        return str(value).lower()


def request(**values: object) -> Request:
    """A value of None takes its default. An image gives way to the board that it shows."""
    image, finished = image_in(values.get("board")), image_in(values.get("goal"))
    shown = {"board": image, "goal": finished}
    asked = {
        name: _argument(name, value)
        for name, value in values.items()
        if value is not None and shown.get(name) is None
    }
    if image is None and finished is None and "crop" not in asked:
        return asked
    seen = json.loads(_native.read_image(image, finished, json.dumps(asked)))
    doubtful = [(row, col) for row, col in seen["doubtful"]]
    if seen["doubt"] is not None and not values.get("as_read"):
        raise DoubtError(seen["doubt"], seen["board"], seen["goal"], doubtful)
    _log(seen["notices"])
    if image is None:
        return asked | {"goal": seen["board"]}
    # The reading has 0 for its blank, and has taken any goal that comes next.
    asked.pop("blank", None)
    if str(asked.get("goal")).strip().lower() == "next":
        del asked["goal"]
    goal = {} if seen["goal"] is None else {"goal": seen["goal"]}
    return goal | asked | {"board": seen["board"], "doubtful": doubtful}


def _log(notices: list[str]) -> None:
    for notice in notices:
        logging.getLogger("taquin").warning("%s", notice)


def read(request: Request) -> _native.Job:
    """Reads the request's board, and logs what the user should hear about how."""
    job = _native.Job(request)
    _log(job.notices)
    return job
