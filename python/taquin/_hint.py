"""Hints for someone who is playing."""

import json
from dataclasses import dataclass
from typing import Literal

from ._options import Board, Crop, Label, Memory, Metric, Size, Time, read, request
from ._solution import Solution


@dataclass(frozen=True)
class Hint:
    """The next move.

    Attributes:
        direction: The way that the tiles slide: "up", "down", "left" or "right".
        tiles: The tiles that slide, from the blank outward: one, unless the metric is "multi".
        length: The moves to the goal by this way, this one included.
        optimal: Whether no way is shorter.
        slides: With several blanks, the (row, column, letter) of each tile as it slides.
        title: With the human method, the aim of this move's stage.
        reason: With the human method, why and how.
    """

    direction: str
    tiles: list[int]
    length: int
    optimal: bool
    title: str | None = None
    reason: str | None = None
    slides: list[tuple[int, int, str]] | None = None


def hint(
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
    method: Literal["auto", "human"] = "auto",
    solution: Solution | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Hint | None:
    """Gives the next move within about 50 ms, or None if the board is solved.

    Following the hints never takes more moves than one of them has said, or than is left of
    `solution` for a board on its way. The other arguments and exceptions are those of `solve`.
    """
    if not isinstance(solution, Solution | None):
        raise TypeError(f"solution must be what `solve` returns, not {type(solution).__name__}")
    known = solution and {"board": solution.board, "moves": solution._letters}
    asked = request(board=board, goal=goal, size=size, crop=crop, as_read=as_read, blank=blank)
    asked |= request(metric=metric, method=method)
    asked |= request(column=column, goal_column=goal_column)
    asked |= request(solution=known, time_limit=time_limit, threads=threads, memory=memory)
    found = json.loads(read(asked).hint())
    if found is None:
        return None
    if "slides" in found:
        found["slides"] = [tuple(slide) for slide in found["slides"]]
    return Hint(**found)
