"""Distances of many boards, in chunks across workers."""

import hashlib
import os
from collections import deque
from pathlib import Path

import numpy as np
from distributed import Client
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import Boards, Packed, as_boards, pack, unpack
from .._batch import decode_distances
from .._errors import LimitError
from .._options import Board, Label, Memory, Metric, Request, Size, Time, request
from .._progress import Progress, reporter
from . import _worker
from ._checkpoint import Checkpoint
from ._tasks import Tasks

_LABEL_BYTES = 4
# A chunk should outlast Dask's cost for a task many times, and be cheap to lose.
_SHORTEST_CHUNK_SECONDS, _LONGEST_CHUNK_SECONDS = 0.05, 2.0
_MOST_CHUNK_TILES = 1 << 22


def _load(boards: ArrayLike | str | os.PathLike[str], asked: Request) -> list[Boards]:
    """Runs of boards of one size."""
    if not isinstance(boards, str | os.PathLike):
        return [as_boards(boards)]
    if Path(boards).suffix == ".npy":
        return [as_boards(np.load(boards, mmap_mode="r"))]
    return [unpack(*run) for run in _native.read_file(boards, asked)]


class _Chunks:
    """Hands out the boards in order."""

    def __init__(self, runs: list[Boards], skipped: int = 0) -> None:
        self._runs = deque(run for run in runs if len(run))
        self._next = 0
        self.left = sum(map(len, runs))
        while self.left and self._next < skipped:
            self._advance(skipped - self._next)

    def _advance(self, most: int) -> Boards:
        run = self._runs.popleft()
        chunk, rest = run[:most], run[most:]
        if len(rest):
            self._runs.appendleft(rest)
        self._next += len(chunk)
        self.left -= len(chunk)
        return chunk

    def take(self, most: int) -> Packed:
        first, fitting = self._next, _MOST_CHUNK_TILES // max(1, self._runs[0][0].size)
        return pack(self._advance(max(1, min(most, fitting))), first)


def _fingerprint(runs: list[Boards], asked: Request) -> str:
    """Also checks every board. It does not depend on the integer type or the kind of file."""
    digest = hashlib.sha256()
    for run in runs:
        goal = _native.check(asked, pack(run[:0]))
        digest.update(np.array([*run.shape, *goal], "<u8").tobytes())
    chunks = _Chunks(runs)
    while chunks.left:
        chunk = chunks.take(chunks.left)
        _native.check(asked, chunk)
        digest.update(chunk[2])
    return digest.hexdigest()


def distances(
    client: Client,
    boards: ArrayLike | str | os.PathLike[str],
    *,
    goal: Board | None = None,
    size: Size | None = None,
    blank: Label | None = None,
    column: str | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    memory: Memory | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress = False,
) -> NDArray[np.int32]:
    """Does `taquin.distances` across the client's workers.

    Args:
        boards: An array of shape (N, rows, cols), or the path of a `.npy` file that holds one,
            or of a text file in any format that the command reads. Only this machine reads it.
        size: The shape of flat lists in a text file.
        blank: The label of its blank.
        column: The column that holds the boards, if it is a table.
        memory: For each worker process, as far as its memory limit allows.
        checkpoint: A file that keeps the answers so far. If it exists, the run goes on from there.

    Raises:
        CheckpointError: The checkpoint is damaged or of different work.
    """
    asked = request(
        goal=goal, size=size, metric=metric, time_limit=time_limit, memory=memory, threads=1
    )
    runs = _load(boards, asked | request(blank=blank, column=column))
    total = sum(map(len, runs))
    work = {"kind": "distances", "boards": _fingerprint(runs, asked), "metric": metric}
    store = Checkpoint(checkpoint, dict(work))
    labels = bytearray(store.load() or b"")
    chunks = _Chunks(runs, len(labels) // _LABEL_BYTES)
    early: dict[int, tuple[bytes, LimitError | None]] = {}
    rate = 0.0  # boards a second on one thread

    with Tasks[int](client) as tasks, reporter(progress, total) as report:
        try:
            while len(labels) < total * _LABEL_BYTES:
                store.save_if_due(lambda: bytes(labels))
                while chunks.left and tasks.has_room():
                    # Chunks shrink toward the end, so that the workers finish together.
                    share = max(chunks.left / (4 * tasks.threads()), rate * _SHORTEST_CHUNK_SECONDS)
                    chunk = chunks.take(int(min(share, rate * _LONGEST_CHUNK_SECONDS)))
                    tasks.submit(chunk[3], _worker.label, asked, chunk)
                for first, (answers, limit, seconds) in tasks.finished():
                    early[first] = answers, limit
                    # A few easy boards say little about the next thousand.
                    count = len(answers) / _LABEL_BYTES
                    rate = count / max(seconds, _LONGEST_CHUNK_SECONDS / 8)
                while len(labels) // _LABEL_BYTES in early:
                    answers, limit = early.pop(len(labels) // _LABEL_BYTES)
                    labels.extend(answers)
                    if limit is not None:
                        limit.partial = decode_distances(bytes(labels))
                        raise limit
                if report:
                    report(len(labels) // _LABEL_BYTES)
        finally:
            store.save(lambda: bytes(labels))
    return decode_distances(bytes(labels))
