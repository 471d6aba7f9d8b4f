"""Hints for someone who is playing."""

from dataclasses import dataclass

from ._options import Board, Memory, Metric, Size, Time, read, request


@dataclass(frozen=True)
class Hint:
    """The next move.

    Attributes:
        direction: The way that the tiles slide: "up", "down", "left" or "right".
        tiles: The tiles that slide, from the blank outward: one, unless the metric is "multi".
        length: The moves to the goal by this way, this one included.
        optimal: Whether no way is shorter.
    """

    direction: str
    tiles: list[int]
    length: int
    optimal: bool


def hint(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Hint | None:
    """Gives the next move within about 50 ms, or None if the board is solved.

    Following the hints never takes more moves than one of them has said. The arguments and
    exceptions are those of `solve`.
    """
    found = read(request(**locals())).hint()
    return None if found is None else Hint(*found)
