"""A solution and its boards."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeAlias, overload

import numpy as np

from . import _native
from ._findings import Found
from ._moves import MOVES
from ._options import Request, Rows
from ._workings import Expansion, Iteration, Stage

# How a tile's row and column change.
_STEP = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
Slide: TypeAlias = tuple[int, int, str]
# A notebook gets no more than this many tiles to draw.
_MOST_TILES_DRAWN = 4000


@dataclass(frozen=True)
class Solution:
    """Moves that have been replayed to the goal, with what is proven about them.

    It draws itself in a notebook.

    Attributes:
        moves: The moves in the notation asked for: by default the way each tile slides.
        length: The number of moves in the metric.
        lower_bound: No solution is shorter.
        optimal: Whether the solution is proven shortest.
        metric: What `length` and `lower_bound` count.
        stopped: Why the search ended, such as "proven" or "time-limit".
        nodes: How many boards the search generated.
        seconds: How long it took.
        board: The rows of the start, with 0 for a blank and -2 for a wall.
        goal: The rows of the goal. For a partial goal, the board that the moves reach.
        stages: Those of the human method. Joined, their moves are the solution.
        expanded: How many boards a textbook search expanded, or None.
        peak_frontier: The most boards that waited in a textbook search, or None.
        trace: Its first expansions, if they were asked for.
        iterations: Those of "ida" or "iddfs".
    """

    moves: str
    length: int
    lower_bound: int
    optimal: bool
    metric: str
    stopped: str
    nodes: int
    seconds: float
    board: Rows = field(repr=False)
    goal: Rows = field(repr=False)
    _letters: str = field(repr=False)
    _request: Request = field(repr=False, compare=False)
    stages: list[Stage] = field(default_factory=list, repr=False)
    expanded: int | None = field(default=None, repr=False)
    peak_frontier: int | None = field(default=None, repr=False)
    trace: list[Expansion] = field(default_factory=list, repr=False)
    iterations: list[Iteration] = field(default_factory=list, repr=False)

    @property
    def boards(self) -> Sequence[Rows]:
        """The start, and the board after each move: `length + 1` boards, made as they are read."""
        return _Boards(self)

    @property
    def slides(self) -> list[Slide]:
        """The row, the column and the letter of each tile as it slides, whatever the metric."""
        return list(self._slides())

    def _slides(self) -> Iterator[Slide]:
        blanks = np.argwhere(np.array(self.board) == 0).tolist()
        if len(blanks) > 1:
            codes = np.frombuffer(_native.Job(self._request).codes(self._letters), "<u2")
            cols = len(self.board[0])
            for cell, way in (divmod(code, len(MOVES)) for code in codes.tolist()):
                yield cell // cols, cell % cols, MOVES[way]
            return
        [(row, col)] = blanks
        for letter in self._letters:
            row, col = row - _STEP[letter][0], col - _STEP[letter][1]
            yield row, col, letter

    def _steps(self) -> Iterator[list[Slide]]:
        """A move of the multi-tile metric goes on while tiles follow each other."""
        step: list[Slide] = []
        for row, col, letter in self._slides():
            ahead = row + _STEP[letter][0], col + _STEP[letter][1], letter
            if step and (self.metric == "single" or step[-1] != ahead):
                yield step
                step = []
            step.append((row, col, letter))
        if step:
            yield step

    def _repr_svg_(self) -> str | None:
        shown = _MOST_TILES_DRAWN // (len(self.board) * len(self.board[0]))
        if shown == 0:
            return None
        bound = "shortest possible" if self.optimal else f"at least {self.lower_bound} needed"
        title = f"{self.length} move{'' if self.length == 1 else 's'}, {bound}"
        if shown < self.length:
            title += f"; the first {shown} are shown"
        return _native.Job(self._request).sheet(self._letters, shown, title)


class _Boards(Sequence[Rows]):
    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    def __len__(self) -> int:
        return self._solution.length + 1

    def __repr__(self) -> str:
        return f"<{len(self)} boards>"

    def _replay(self, wanted: range) -> Iterator[Rows]:
        """`wanted` ascends. Only those boards are copied."""
        rows = [row.copy() for row in self._solution.board]
        steps = self._solution._steps()
        played = 0
        for index in wanted:
            for row, col, letter in chain.from_iterable(islice(steps, index - played)):
                down, right = _STEP[letter]
                rows[row + down][col + right], rows[row][col] = rows[row][col], 0
            played = index
            yield [cells.copy() for cells in rows]

    def __iter__(self) -> Iterator[Rows]:
        return self._replay(range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Rows: ...
    @overload
    def __getitem__(self, index: slice) -> list[Rows]: ...
    def __getitem__(self, index: int | slice) -> Rows | list[Rows]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return next(self._replay(range(wanted, wanted + 1)))
        if wanted.step > 0:
            return list(self._replay(wanted))
        return list(self._replay(wanted[::-1]))[::-1]


def solution(request: Request, job: _native.Job, found: Found) -> Solution:
    moves, length, end = job.written(found["letters"])
    workings = json.loads(found["workings"])
    return Solution(
        moves=moves,
        length=length,
        lower_bound=found["lower_bound"],
        optimal=length == found["lower_bound"],
        metric=request["metric"],
        stopped=found["stopped"],
        nodes=found["nodes"],
        seconds=found["seconds"],
        board=job.board(),
        goal=end,
        _letters=found["letters"],
        _request=request,
        stages=[Stage(**each) for each in workings.get("stages", [])],
        expanded=workings.get("expanded"),
        peak_frontier=workings.get("peak_frontier"),
        trace=[Expansion(**each) for each in workings.get("trace", [])],
        iterations=[Iteration(**each) for each in workings.get("iterations", [])],
    )
