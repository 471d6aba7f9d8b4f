"""Looking at a board, and at how each method does on it."""

import json
from dataclasses import dataclass, field

from ._options import Board, Crop, Label, Memory, Metric, Rows, Size, Time, read, request
from ._workings import Expansion


@dataclass(frozen=True)
class Inspection:
    """A board as it was read. None of the figures counts the blank.

    Attributes:
        inversions: The pairs of tiles that the goal has the other way round.
        misplaced: The tiles that are not home.
        manhattan: The sum of each tile's rows and columns from home.
        conflict: Manhattan distance plus linear conflicts.
        partial_goal: The goal as text, if it has a "?". Then `goal` is one board that meets it.
        doubtful: For an image, the (row, column) from 0 of each cell that a person should check.
    """

    rows: int
    cols: int
    board: Rows
    goal: Rows
    solvable: bool
    inversions: int
    misplaced: int
    manhattan: int
    conflict: int
    partial_goal: str | None = None
    doubtful: list[tuple[int, int]] | None = None


@dataclass(frozen=True)
class Comparison:
    """How one method did.

    Attributes:
        status: "optimal" with a proof, "solved" without, or "time-limit" or "memory-limit".
        length: None if it found no solution.
        expanded: None, like `peak_frontier`, unless it is a textbook search.
    """

    method: str
    heuristic: str | None
    weight: float | None
    status: str
    length: int | None
    lower_bound: int
    generated: int
    seconds: float
    expanded: int | None = None
    peak_frontier: int | None = None
    trace: list[Expansion] = field(default_factory=list, repr=False)


def inspect(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
) -> Inspection:
    """Tells at once what can be told without a search. The arguments are those of `solve`."""
    asked = request(**locals(), as_read=True)
    return Inspection(**json.loads(read(asked).inspect()), doubtful=asked.get("doubtful"))


def compare(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    trace: int | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> list[Comparison]:
    """Runs every method that applies, each for 2 seconds at most by default.

    The arguments and exceptions are those of `solve`.
    """
    rows = json.loads(read(request(**locals())).compare())
    for row in rows:
        row["trace"] = [Expansion(**each) for each in row.get("trace", [])]
    return [Comparison(**row) for row in rows]
