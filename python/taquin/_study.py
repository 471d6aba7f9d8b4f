"""Looking at a board, and at how each method does on it."""

import json
from dataclasses import dataclass, field

from . import _native
from ._columns import Batch, Boards
from ._options import (
    Board,
    Crop,
    GoalTest,
    Heuristic,
    Label,
    Memory,
    Metric,
    Notation,
    Rows,
    Size,
    TextbookMethod,
    Time,
    read,
    request,
)
from ._workings import Expansion, Iteration


@dataclass(frozen=True)
class Inspection:
    """A board as it was read. None of the figures counts the blank.

    Attributes:
        inversions: The pairs of tiles that the goal has the other way round.
        misplaced: The tiles that are not home.
        manhattan: The sum of each tile's rows and columns from home.
        conflict: Manhattan distance plus linear conflicts.
        partial_goal: The goal as text, if it has a "?" or is "rows" or "fringe". Then `goal` is one
            board that meets it.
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
        status: "optimal" with a proof, "solved" without, or the limit that came first.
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
    iterations: list[Iteration] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Means:
    """How one method did on many boards.

    Attributes:
        solved: How many of the `boards` it solved, and `optimal` with a proof.
        length: Like the rest, the mean over those that it solved, or None.
    """

    method: str
    heuristic: str | None
    weight: float | None
    boards: int
    solved: int
    optimal: int
    length: float | None
    expanded: float | None
    generated: float | None
    peak_frontier: float | None
    seconds: float | None


@dataclass(frozen=True)
class Tree:
    """A search's tree, as text for Graphviz and as an SVG. It draws itself in a notebook."""

    dot: str = field(repr=False)
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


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
    notation: Notation = "tile",
    order: str | None = None,
    goal_test: GoalTest | None = None,
    node_limit: int | None = None,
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
        row["iterations"] = [Iteration(**each) for each in row.get("iterations", [])]
    return [Comparison(**row) for row in rows]


def means(
    boards: Boards,
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    notation: Notation = "tile",
    order: str | None = None,
    goal_test: GoalTest | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> list[Means]:
    """Does `compare` on many boards, which are as for `distances` and must all be solvable."""
    batch = Batch.of(boards, goal, goals, size, blank)
    asked = request(metric=metric, time_limit=time_limit, threads=threads, memory=memory)
    asked |= request(notation=notation, order=order, goal_test=goal_test, node_limit=node_limit)
    return [
        Means(**row) for row in json.loads(_native.compare(batch.reading | asked, batch.pack()))
    ]


def tree(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    method: TextbookMethod = "astar",
    heuristic: Heuristic = "auto",
    weight: float | None = None,
    notation: Notation = "tile",
    order: str | None = None,
    goal_test: GoalTest | None = None,
    node_limit: int | None = None,
    trace: int = 50,
    memory: Memory | None = None,
) -> Tree:
    """Draws the first `trace` expansions of a textbook search, with the solution marked.

    The arguments are those of `solve`. A search that a limit ends still has its tree.
    """
    return Tree(*read(request(**locals())).tree())
