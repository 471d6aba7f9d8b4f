"""Proving one board across workers."""

import math
import os
import time
from collections.abc import Callable
from typing import TypeVar, cast

from distributed import Client

from .. import _native
from .._findings import Found, Searched
from .._options import Board, Label, Memory, Metric, Notation, Request, Size, Time, read, request
from .._solution import Solution, solution
from . import _worker
from ._checkpoint import Checkpoint
from ._frontier import Frontier
from ._tasks import Tasks

_FIRST_SOLVE_SECONDS = 0.5
# A subtree that takes this many times a task's nodes is given up and split.
_OVERRUN = 8
# A beam that finds a solution as short as the bound makes the iteration needless, so each long
# iteration begins with one. It gets this part of the iteration's expected time on one thread.
_BEAM_SHARE = 0.1
_NODES_PER_SECOND = 1.5e7
# Adding up a frontier takes long, so an iteration does it only about this often.
_RECOUNTS = 16
# The ends are compared this many moves over the first bound, with the care that so many nodes
# repay, for at most so long.
_COMPARED_MOVES, _COMPARED_NODES, _COMPARING_SECONDS = 6, 40_000_000, 5.0
_CHECKPOINT_VERSION = 3


_T = TypeVar("_T")


class _Proof:
    def __init__(
        self, tasks: Tasks[Frontier | None], asked: Request, job: _native.Job, frontier: Frontier
    ) -> None:
        self.frontier = frontier
        self._tasks, self._asked, self._job = tasks, asked, job
        self._upper_bound = job.written(frontier.best)[1]
        self._tree = _native.Share(job, bool(frontier.from_goal))
        self._task_nodes = 0
        self._threads, self._expected, self._recount_at = 1, 0, 0
        # Open prefixes that no task holds, the largest last.
        self._waiting: list[str] = []

    def is_done(self) -> bool:
        return self._upper_bound <= self.frontier.lower_bound

    def begin_iteration(self) -> None:
        threads = self._threads = self._tasks.threads()
        self._task_nodes, self._recount_at = self.frontier.task_nodes(threads), 0
        for prefix, expected in list(self.frontier.open.items()):
            self._queue(prefix, expected)
        self._waiting.sort(key=self.frontier.open.__getitem__)
        seconds = _BEAM_SHARE * self.frontier.expected_nodes() / _NODES_PER_SECOND
        seconds /= max(1, _BEAM_SHARE * threads)
        if seconds > _FIRST_SOLVE_SECONDS:
            beam = self._asked | request(method="beam", time_limit=seconds)
            self._tasks.submit(None, _worker.solve, beam)

    def step(self) -> None:
        while self._waiting and self._tasks.has_room(self._task_nodes / _NODES_PER_SECOND):
            self._submit()
        for frontier, result in self._tasks.finished():
            if frontier is None:
                self._offer(result["letters"])
            else:
                for branch in result:
                    self._record(frontier, branch)
        if not self.frontier.open and not self.is_done():
            # All single-tile solutions of a board have lengths of one parity.
            self.frontier = self.frontier.next(2 if self._asked["metric"] == "single" else 1)
            if not self.is_done():
                self.begin_iteration()

    def _queue(self, prefix: str, expected: int) -> None:
        self._waiting += self.frontier.split(self._tree, prefix, expected, self._task_nodes)

    def _submit(self) -> None:
        """Small subtrees share a task. They come last, and tasks shrink with them."""
        branches: list[str] = []
        nodes = 0
        while self._waiting and nodes <= self._task_nodes // 4 and len(branches) < 256:
            branches.append(self._waiting.pop())
            nodes += self.frontier.open.get(branches[-1], 0)
        length, most_nodes = self.frontier.lower_bound, _OVERRUN * self._task_nodes
        where = self._asked, length, branches, self.frontier.from_goal
        self._tasks.submit(self.frontier, _worker.search, *where, self._share(), most_nodes)

    def _share(self) -> tuple[int, int]:
        """The threads, and the nodes that each expects. Overruns show a first guess to be low."""
        if self.frontier.nodes >= self._recount_at:
            self._expected = self.frontier.expected_nodes()
            self._recount_at = self.frontier.nodes + self._expected // _RECOUNTS
        return self._threads, self._expected // self._threads

    def _record(self, frontier: Frontier, branch: Searched) -> None:
        """`frontier` is the one that the branch is of, which damage may have voided since."""
        self.frontier.nodes += branch["nodes"]
        if branch["solution"] is not None:
            self._offer(branch["solution"])
        elif branch["ending"] == "damaged":
            self._begin_again()
        elif frontier is self.frontier and branch["ending"] == "unfinished":
            self._queue(branch["prefix"], 2 * branch["nodes"])
        elif frontier is self.frontier:
            frontier.close(branch["prefix"], branch["nodes"])

    def _begin_again(self) -> None:
        old, self._waiting = self.frontier, []
        bound = self._tree.plain_bound()
        self.frontier = Frontier(old.best, bound, old.nodes, from_goal=old.from_goal)
        self.begin_iteration()

    def _offer(self, letters: str) -> None:
        length = self._job.written(letters)[1]
        if length < self._upper_bound:
            self.frontier.best, self._upper_bound = letters, length


def _on_a_worker(
    tasks: Tasks[Frontier | None], work: Callable[..., _T], *arguments: object
) -> _T | None:
    """None if the time is up first."""
    if tasks.seconds_left():
        tasks.submit(None, work, *arguments)
    while tasks.seconds_left():
        for _, result in tasks.finished():
            return cast(_T, result)
    return None


def _first_frontier(tasks: Tasks[Frontier | None], asked: Request) -> Frontier:
    quick = asked | request(time_limit=_FIRST_SOLVE_SECONDS)
    # There is always a solution to return, even if no worker answers in time.
    found = _on_a_worker(tasks, _worker.solve, quick) or _native.Job(quick).solve(None)
    from_goal = False if found["stopped"] == "proven" else None
    return Frontier(found["letters"], found["lower_bound"], found["nodes"], from_goal=from_goal)


def _is_goal_the_better_end(
    tasks: Tasks[Frontier | None], asked: Request, lower_bound: int
) -> bool | None:
    # Half of the time is left to the proof, so that a series of short runs gets on.
    patient = asked | request(time_limit=min(_COMPARING_SECONDS, tasks.seconds_left() / 2))
    compared = patient, lower_bound + _COMPARED_MOVES, _COMPARED_NODES
    return _on_a_worker(tasks, _worker.is_goal_the_better_end, *compared)


def solve(
    client: Client,
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    metric: Metric = "single",
    notation: Notation = "tile",
    time_limit: Time | None = None,
    memory: Memory | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Solution:
    """Does `taquin.solve(board, optimal=True)` across the client's workers.

    Args:
        time_limit: Then the best solution so far is returned, with `optimal` False.
        memory: For each worker process, as far as its memory limit allows.
        checkpoint: A file that keeps the proof so far. If it exists, the run goes on from there.

    Raises:
        ValueError: The board or an option is bad, or the puzzle has "?", like tiles, walls or
            several blanks.
        CheckpointError: The checkpoint is damaged or of different work.
    """
    start = time.monotonic()
    asked = request(board=board, goal=goal, size=size, blank=blank)
    asked |= request(metric=metric, notation=notation, memory=memory, threads=1)
    job = read(asked)
    # Refuses a wide goal, a shaped board or an unsolvable board before any work is sent or stored.
    _native.Share(job, False)
    seconds = _native.seconds(request(time_limit=time_limit))
    deadline = math.inf if seconds is None else start + seconds
    work = {"kind": "solve", "board": job.board(), "goal": job.goal(), "metric": metric}
    store = Checkpoint(checkpoint, dict(work), _CHECKPOINT_VERSION)
    state = store.load()

    with Tasks[Frontier | None](client, deadline) as tasks:
        frontier = _first_frontier(tasks, asked) if state is None else Frontier.decode(state)
        if frontier.from_goal is None:
            frontier.from_goal = _is_goal_the_better_end(tasks, asked, frontier.lower_bound)
        proof = _Proof(tasks, asked, job, frontier)
        try:
            if not proof.is_done() and tasks.seconds_left():
                proof.begin_iteration()
            while not proof.is_done() and tasks.seconds_left():
                store.save_if_due(proof.frontier.encode)
                proof.step()
        finally:
            store.save(proof.frontier.encode)
    stopped, end = "proven" if proof.is_done() else "time-limit", proof.frontier
    found = Found(
        letters=end.best,
        lower_bound=end.lower_bound,
        stopped=stopped,
        nodes=end.nodes,
        seconds=time.monotonic() - start,
        workings="{}",
    )
    return solution(asked, job, found)
