"""Exceptions. Each keeps its arguments in `args`, so that it survives pickling."""

from typing import Any

from numpy.typing import NDArray


class LimitError(RuntimeError):
    """A limit ended the search before the answer.

    Attributes:
        stopped: "time-limit", "memory-limit" or "interrupted".
        lower_bound: No solution is shorter.
        upper_bound: The length of the best solution found, or None.
        index: In a batch, the board that ran into the limit.
        partial: In a batch, the answers for the boards before `index`.
    """

    def __init__(
        self,
        message: str,
        stopped: str,
        lower_bound: int,
        upper_bound: int | None,
        index: int | None,
    ) -> None:
        super().__init__(message, stopped, lower_bound, upper_bound, index)
        self.stopped = stopped
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound
        self.index = index
        self.partial: NDArray[Any] | None = None

    def __str__(self) -> str:
        place = "" if self.index is None else f"board {self.index}: "
        return f"{place}{self.args[0]}"


class UnsolvableError(ValueError):
    """No moves lead from the board to the goal.

    Attributes:
        swap: Two tiles to swap to make the board solvable. A single row or column has none.
        other_goals: The standard goals that the board does reach.
    """

    def __init__(self, message: str, swap: tuple[int, int] | None, other_goals: list[str]) -> None:
        super().__init__(message, swap, other_goals)
        self.swap = swap
        self.other_goals = other_goals

    def __str__(self) -> str:
        return str(self.args[0])


class DoubtError(ValueError):
    """An image's reading is in doubt. Correct its board, or pass `as_read=True`.

    Attributes:
        board: The rows as they were read.
        goal: The goal that the images show, or None.
        doubtful: The (row, column) from 0 of each cell that a person should check.
    """

    def __init__(
        self,
        message: str,
        board: list[list[int]],
        goal: list[list[int]] | None,
        doubtful: list[tuple[int, int]],
    ) -> None:
        super().__init__(message, board, goal, doubtful)
        self.board = board
        self.goal = goal
        self.doubtful = doubtful

    def __str__(self) -> str:
        return str(self.args[0])
