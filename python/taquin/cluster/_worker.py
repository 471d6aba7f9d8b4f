"""What runs on the workers. Each task names its run, by which the client can stop it."""

import math
import time
from concurrent.futures import CancelledError

from .. import _native
from .._columns import Packed
from .._errors import LimitError
from .._findings import Found, Searched
from .._options import Request
from ._memory import within_limit

# Up to this many cells, a search needs little beside the tables, which threads share.
_MOST_LIGHT_CELLS = 16
# The branches of a proof share their memory, and a beam runs beside them.
_SEARCHES_OF_A_PROOF = 2

_flags: dict[str, _native.Flag] = {}
# A share holds what the branches of an iteration have in common, which may be gigabytes.
_shares: dict[str, _native.Share] = {}


def _flag(run: str) -> _native.Flag:
    return _flags.setdefault(run, _native.Flag())


def _job(request: Request) -> _native.Job:
    return _native.Job(within_limit(request, _SEARCHES_OF_A_PROOF))


def stop(run: str) -> None:
    _flag(run).cancel()
    _shares.pop(run, None)


def label(
    run: str, request: Request, boards: Packed, most_cells: int
) -> tuple[bytes, LimitError | None, float]:
    """Also gives the seconds taken."""
    start, stopped = time.monotonic(), _flag(run)

    def watch(_done: int) -> None:
        if stopped.is_cancelled():
            raise CancelledError

    asked = within_limit(request, 1 if most_cells <= _MOST_LIGHT_CELLS else math.inf)
    try:
        labels, limit = _native.distances(asked, boards, watch)
    except CancelledError:
        labels, limit = b"", None
    return labels, limit, time.monotonic() - start


def solve(run: str, request: Request) -> Found:
    return _job(request).solve(_flag(run))


def is_goal_the_better_end(run: str, request: Request, length: int, expected_nodes: int) -> bool:
    share = _native.Share(_job(request), False)
    return share.is_other_end_better(length, expected_nodes, _flag(run))


def search(
    run: str,
    request: Request,
    length: int,
    branches: list[str],
    from_goal: bool,
    expected: tuple[int, int],
    most_nodes: int,
) -> list[Searched]:
    """`expected` is the cluster's threads, and the nodes of the iteration that each will take."""
    share = _shares.setdefault(run, _native.Share(_job(request), from_goal))
    results = []
    for prefix in branches:
        results.append(share.search(prefix, length, expected, most_nodes, _flag(run)))
        if results[-1]["ending"] in ("solved", "damaged"):
            break
    return results
