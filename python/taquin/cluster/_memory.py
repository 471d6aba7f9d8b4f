"""Keeping a worker within the memory that Dask allows it.

Dask counts all that is resident, mapped tables too. It pauses a worker at 80% of its limit, and
since tables stay open between tasks, that worker would never go on.
"""

import functools

from distributed import get_worker

from .. import _native
from .._options import Request

# The rest is a margin for Dask's own needs, and for memory that is freed late.
_USABLE_SHARE = 0.6
# The most that a solver takes unasked, so workers choose the tables that the command builds.
_MOST_UNASKED_BYTES = 4 << 30
# A search has little chance with less.
_LEAST_BYTES = 8 << 20


@functools.cache
def _room(limit: int) -> int:
    """Measured once: later the tables would count, and a change would close them."""
    worker = get_worker()
    resident: int = worker.monitor.get_process_memory()
    room = int(_USABLE_SHARE * limit) - resident
    if room < _LEAST_BYTES:
        needed = (resident + _LEAST_BYTES) / _USABLE_SHARE
        raise MemoryError(
            f"worker {worker.address} already uses {resident >> 20} of its {limit >> 20} MiB: "
            f"give it a memory_limit over {needed / 2**20:.0f} MiB"
        )
    return room


def within_limit(request: Request, most_at_once: float) -> Request:
    """The request, with no more memory than this worker has room for.

    Each search may take all that it is given, so the room is divided among those that can run at
    once: one for each thread, up to `most_at_once`.
    """
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    if not limit:
        return request
    share = max(_room(limit) // int(min(worker.state.nthreads, most_at_once)), _LEAST_BYTES)
    return request | {"memory": min(_native.memory(request) or _MOST_UNASKED_BYTES, share)}
