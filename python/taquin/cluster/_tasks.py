"""The tasks of one run. Dask places them, and runs again those of a lost worker."""

import contextlib
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any, Generic, Self, TypeVar

from distributed import Client, Future, wait

from . import _worker

_Tag = TypeVar("_Tag")
_SECONDS_BETWEEN_HEAD_COUNTS = 2.0


class Tasks(Generic[_Tag]):
    """Leaving the `with` block stops all tasks, also those that are running."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._run = uuid.uuid4().hex
        self._pending: dict[Future[Any], _Tag] = {}
        self._threads = 1
        self._next_head_count = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        # A cluster that is gone has nothing to stop, and must not hide why the run ended.
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._pending))
            self._client.run(_worker.stop, self._run, on_error="ignore")

    def threads(self) -> int:
        """Of all workers, which may come and go."""
        if time.monotonic() >= self._next_head_count:
            self._threads = max(1, sum(self._client.nthreads().values()))
            self._next_head_count = time.monotonic() + _SECONDS_BETWEEN_HEAD_COUNTS
        return self._threads

    def has_room(self) -> bool:
        """A second task for each thread hides the round trip to the client."""
        return len(self._pending) < 2 * self.threads()

    def submit(self, tag: _Tag, task: Callable[..., object], *arguments: object) -> None:
        self._pending[self._client.submit(task, self._run, *arguments, pure=False)] = tag

    def finished(self) -> Iterator[tuple[_Tag, Any]]:
        """Waits a moment, and yields each task that has ended with its result."""
        if not self._pending:
            return
        with contextlib.suppress(TimeoutError):
            wait(list(self._pending), timeout=0.2, return_when="FIRST_COMPLETED")
        done = [future for future in self._pending if future.done()]
        for future, result in zip(done, self._client.gather(done), strict=True):
            yield self._pending.pop(future), result
