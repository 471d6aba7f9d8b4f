"""The tasks of one run. Dask places them, and runs again those of a lost worker.

No call here waits long for a worker, since a frozen one stays in the cluster for minutes.
"""

# Before 2025.11, Dask's Future cannot be subscripted at run time.
from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import logging
import math
import time
import uuid
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue
from typing import Any, Generic, Self, TypeVar, cast

import dask.config
from dask.utils import parse_timedelta
from distributed import Client, Future, KilledWorker

from .. import _native
from . import _worker

_Tag = TypeVar("_Tag")
_SECONDS_BETWEEN_HEAD_COUNTS = 2.0
# Between waits of this length, the caller saves, reports and looks at the time.
_WAIT_SECONDS = 0.2
# A scheduler or a worker that is well answers sooner.
_ANSWER_SECONDS = 1.0
# Tasks are shorter than this only when little work is left, which new workers would come late for.
_LONG_SECONDS = 1.0
_WHY_KILLED = (
    "Workers most often die of running out of memory: give them a higher memory_limit, or pass a "
    "lower memory=. With checkpoint=, the same call goes on from where this one ended."
)


def _sealed(name: str, *arguments: object) -> Callable[[], object]:
    """A closure is pickled whole, so it runs even where Taquin is missing or of another version."""
    ours = _native.VERSION

    def task() -> object:
        from importlib import import_module

        from distributed import get_worker

        try:
            theirs = f"Taquin {import_module('taquin').__version__}"
        except ImportError as error:
            theirs = f"no Taquin ({error})"
        if theirs != f"Taquin {ours}":
            raise RuntimeError(
                f"worker {get_worker().address} has {theirs}, but the client has Taquin {ours}: "
                "install the same version on all machines"
            )
        return getattr(import_module("taquin.cluster._worker"), name)(*arguments)

    return task


class Tasks(Generic[_Tag]):
    """Leaving the `with` block stops all tasks, also those that are running."""

    def __init__(self, client: Client, deadline: float = math.inf) -> None:
        self._client, self._deadline = client, deadline
        self._run = uuid.uuid4().hex
        self._pending: dict[Future[Any], _Tag] = {}
        # `distributed.wait` would cost, and leak, an asyncio task for each future on each call.
        self._ended: SimpleQueue[Future[Any]] = SimpleQueue()
        self._fetch: concurrent.futures.Future[list[tuple[Future[Any], Any]]] | None = None
        self._threads: int | None = None
        self._next_head_count = 0.0
        target = dask.config.get("distributed.adaptive.target-duration")
        self._target_seconds: float = parse_timedelta(target)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        # A cluster that is gone has nothing to stop, and must not hide why the run ended.
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._pending))
            self._client.run(
                _worker.stop, self._run, on_error="ignore", callback_timeout=_ANSWER_SECONDS
            )

    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def threads(self) -> int:
        """Of all workers, which may come and go."""
        self._count_heads()
        return self._threads or 1

    def has_room(self, seconds_each: float) -> bool:
        """A second task for each thread hides the round trip to the client.

        An adaptive cluster asks for as many threads as would do the pending work in its target
        time. So while tasks are long, there are enough of them for twice the threads.
        """
        for_growth = 2 * self._target_seconds / seconds_each if seconds_each >= _LONG_SECONDS else 0
        return len(self._pending) < max(2, for_growth) * self.threads() and self.seconds_left() > 0

    def submit(self, tag: _Tag, task: Callable[..., object], *arguments: object) -> None:
        """`task` is a function of `_worker`."""
        key = f"taquin-{task.__name__}-{uuid.uuid4().hex}"
        future = self._client.submit(_sealed(task.__name__, self._run, *arguments), key=key)
        self._pending[future] = tag
        future.add_done_callback(self._ended.put)

    def finished(self) -> Iterator[tuple[_Tag, Any]]:
        """Waits a moment, and yields tasks that have ended with their results."""
        self._count_heads()
        if self._fetch is None and self._pending:
            self._fetch_ended()
        if self._fetch is None or not concurrent.futures.wait([self._fetch], _WAIT_SECONDS).done:
            return
        fetch, self._fetch = self._fetch, None
        try:
            results = fetch.result()
        except KilledWorker as error:
            error.add_note(_WHY_KILLED)
            raise
        except asyncio.CancelledError as error:
            # Older versions of Dask raise this, which `except Exception` would not catch.
            raise RuntimeError("a task was cancelled, or the Dask client was closed") from error
        for future, result in results:
            yield self._pending.pop(future), result

    def _fetch_ended(self) -> None:
        """A fetch is never cancelled: Dask shares it with the client's other calls."""
        try:
            ended = [self._ended.get(timeout=_WAIT_SECONDS)]
        except Empty:
            return
        ended += [self._ended.get() for _ in range(self._ended.qsize())]

        async def fetch() -> list[tuple[Future[Any], Any]]:
            results = await self._client.gather(ended, asynchronous=True)
            return list(zip(ended, results, strict=True))

        loop = cast(Any, self._client.loop).asyncio_loop
        self._fetch = asyncio.run_coroutine_threadsafe(fetch(), loop)

    def _count_heads(self) -> None:
        if time.monotonic() < self._next_head_count:
            return
        if self._client.status in ("closing", "closed"):
            raise RuntimeError("the Dask client is closed, or has lost its scheduler")
        with contextlib.suppress(TimeoutError):
            threads = sum(self._client.nthreads(callback_timeout=_ANSWER_SECONDS).values())
            if threads == 0 and self._threads != 0:
                logging.getLogger("taquin").warning("the cluster has no workers: waiting for one")
            self._threads = threads
        self._next_head_count = time.monotonic() + _SECONDS_BETWEEN_HEAD_COUNTS
