"""What the human method and the textbook searches tell besides the moves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    """A few moves with one aim, in a solution by the human method.

    Attributes:
        title: The aim, such as "Bring 3 next to 2".
        reason: Why and how, in one line.
        moves: In the solution's notation.
        finished: The [row, column] of each cell that it finishes for good.
    """

    title: str
    reason: str
    moves: str
    finished: list[list[int]]


@dataclass(frozen=True)
class Expansion:
    """A board that a textbook search expanded, as text, with its g, h and f."""

    board: str
    g: int
    h: int
    f: float


@dataclass(frozen=True)
class Iteration:
    """One round of "ida" or "iddfs": the length that it tried, and the boards that it generated."""

    bound: int
    nodes: int
