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
        best_moves: The shortest solution found. It and the fields up to `phases` need a solve,
            but `best_length` and `lower_bound` come with `finish_moves` too.
        excess: The moves over `best_length`: those of the detours, and `unplaced` more.
        reason: What is wrong. It and the fields up to `finished_length` are None for a solve.
        illegal_move: The first that cannot be made, counted from 1.
        end: The board after the legal moves.
        try_notation: A notation in which the moves do better.
        can_be_shortest: For legal moves that stop short of the goal, whether some shortest solution
            begins with them. It is None if a limit came before the proof.
        finish_moves: The best way found from there. With it, the length is `finished_length`.
        time: The seconds that a replay link states, and `tps` its tiles a second.
        slides: With several blanks, the (row, column, letter) of each tile as it slides.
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
    can_be_shortest: bool | None = None
    finish_moves: str | None = None
    finished_length: int | None = None
    time: float | None = None
    tps: float | None = None
    slides: list[tuple[int, int, str]] | None = field(default=None, repr=False)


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
    if "slides" in answer:
        answer["slides"] = [tuple(slide) for slide in answer["slides"]]
    return Verdict(**{each.name: answer.get(each.name) for each in fields(Verdict)})
