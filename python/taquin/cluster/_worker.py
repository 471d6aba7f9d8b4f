"""What runs on the workers. Each task names its run, by which the client can stop it."""

import time

from .. import _native
from .._arrays import Packed
from .._errors import LimitError
from .._options import Request

_flags: dict[str, _native.Flag] = {}


def _flag(run: str) -> _native.Flag:
    return _flags.setdefault(run, _native.Flag())


def stop(run: str) -> None:
    _flag(run).cancel()


def label(run: str, request: Request, boards: Packed) -> tuple[bytes, LimitError | None, float]:
    """Also gives the seconds taken."""
    # A limit cancels the flag of its batch, which must not stop the chunks before this one.
    start, flag, stopped = time.monotonic(), _native.Flag(), _flag(run)

    def watch(_done: int) -> None:
        if stopped.is_cancelled():
            flag.cancel()

    labels, limit = _native.distances(request, boards, watch, flag)
    return labels, limit, time.monotonic() - start


def solve(run: str, request: Request) -> tuple[str, int, str, int, float]:
    return _native.Puzzle(request).solve(_flag(run))


def search(
    run: str, request: Request, length: int, branches: dict[str, int], most_nodes: int
) -> list[tuple[str, str | None, int, bool]]:
    """For each prefix: a solution if any, the nodes spent, and whether they ran out first."""
    puzzle, results = _native.Puzzle(request), []
    for prefix, expected in branches.items():
        found = puzzle.search_branch(prefix, length, expected, most_nodes, _flag(run))
        results.append((prefix, *found))
        if found[0] is not None:
            break
    return results
