"""Judging someone's moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from ._options import Board, Crop, Label, Memory, Metric, Notation, Rows, Size, Time, read, request


@dataclass(frozen=True)
class Detour:
    """Moves `first` to `last`, counted from 1, lose `wasted` moves.

    `replacement` is what to play instead of moves `first` to `replaces_to`.
    """

    first: int
    last: int
    wasted: int
    replacement: str
    replaces_to: int


@dataclass(frozen=True)
class Phase:
    """Moves `first` to `last` finished what `title` names; `best_moves` would have too."""

    title: str
    first: int
    last: int
    moves: str
    length: int
    best_moves: str
    best_length: int
    lower_bound: int


@dataclass(frozen=True)
class Verdict:
    """How good some moves are, or why they are no solution.

    Attributes:
        status: "optimal", "solved", "unsolved" or "illegal".
        moves: Those that could be made, and `length` counts them.
        best_moves: The shortest solution found. It and the fields up to `phases` need a solve.
        excess: The moves over `best_length`: those of the detours, and `unplaced` more.
        reason: What is wrong. It and the fields after it are None for a solve.
        illegal_move: The first that cannot be made, counted from 1.
        end: The board after the legal moves.
        try_notation: A notation in which the moves do better.
    """

    status: str
    moves: str
    length: int
    best_moves: str | None = None
    best_length: int | None = None
    lower_bound: int | None = None
    excess: int | None = None
    unplaced: int | None = None
    detours: list[Detour] = field(default_factory=list, repr=False)
    phases: list[Phase] = field(default_factory=list, repr=False)
    reason: str | None = None
    illegal_move: int | None = None
    end: Rows | None = field(default=None, repr=False)
    try_notation: str | None = None


def check(
    board: Board,
    moves: str | Sequence[str | int] | None = None,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    moves_column: str | None = None,
    metric: Metric = "single",
    notation: Notation | None = None,
    phases: bool = False,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Verdict:
    """Replays moves, and says whether they solve the board and how well.

    The other arguments are those of `solve`.

    Args:
        moves: In any form that the command reads. A replay link as the board has its own.
        moves_column: The column or key that holds the moves, if not "moves".
        notation: By default letters are the way that tiles slide, and numbers are tiles.
        phases: Also split the solve where rows, columns or halves were finished.
    """
    answer = json.loads(read(request(**locals())).check())
    answer["detours"] = [Detour(**each) for each in answer.get("detours", [])]
    answer["phases"] = [Phase(**each) for each in answer.get("phases", [])]
    return Verdict(**{each.name: answer.get(each.name) for each in fields(Verdict)})
