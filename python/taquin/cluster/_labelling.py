"""Distances of many boards, in chunks across workers."""

import hashlib
import json
import os
from collections import deque
from pathlib import Path

import numpy as np
from distributed import Client
from numpy.typing import NDArray

from .. import _native
from .._arrays import numbers, unpack, with_walls
from .._batch import decode_distances
from .._columns import Batch, Boards, Packed
from .._errors import LimitError
from .._options import Board, Label, Memory, Metric, Request, Size, Time, request
from .._progress import Progress, reporter
from . import _worker
from ._checkpoint import Checkpoint
from ._tasks import Tasks

_LABEL_BYTES = 4
# A chunk should outlast Dask's cost for a task many times, and be cheap to lose.
_SHORTEST_CHUNK_SECONDS, _LONGEST_CHUNK_SECONDS = 0.05, 2.0
# A few easy boards say little about the next thousand.
_TELLING_SECONDS = _LONGEST_CHUNK_SECONDS / 8
_MOST_CHUNK_TILES = 1 << 22


def _load(
    boards: Boards | str | os.PathLike[str],
    reading: tuple[Board | None, Boards | None, Size | None, Label | None],
    column: str | None,
) -> list[Batch]:
    """A text file gives one batch for each run of boards of one size."""
    goal, goals, size, blank = reading
    if not isinstance(boards, str | os.PathLike):
        return [Batch.of(boards, *reading)]
    if Path(boards).suffix == ".npy":
        return [Batch.of(np.load(boards, mmap_mode="r"), *reading)]
    if goals is not None:
        raise ValueError("goals= cannot go with a text file: read its boards into a list")
    runs = _native.read_file(boards, request(goal=goal, size=size, blank=blank, column=column))
    return [Batch.of(with_walls(unpack(*run)), goal, None, size, None) for run in runs]


class _Chunks:
    """Hands out the boards in order."""

    def __init__(self, runs: list[Batch], skipped: int = 0) -> None:
        self._runs = deque(run for run in runs if len(run))
        # The next board's index among all, and in its run.
        self._next = self._start = 0
        self.left = sum(map(len, runs))
        while self.left and self._next < skipped:
            self._advance(skipped - self._next)

    def _advance(self, most: int) -> Batch:
        chunk = self._runs[0][self._start : self._start + most]
        self._start += len(chunk)
        if self._start == len(self._runs[0]):
            self._runs.popleft()
            self._start = 0
        self._next += len(chunk)
        self.left -= len(chunk)
        return chunk

    def take(self, most: int) -> tuple[Request, Packed]:
        """With how they are to be read."""
        sample = self._runs[0].boards[self._start]
        tiles = len(sample) if isinstance(sample, str) else sample.size
        first = self._next
        chunk = self._advance(max(1, min(most, _MOST_CHUNK_TILES // max(1, tiles))))
        return chunk.reading, chunk.pack(first)


def _survey(runs: list[Batch], asked: Request) -> tuple[str, int]:
    """Checks every board, and gives their fingerprint and the most cells that one has.

    The fingerprint does not depend on the integer type or the kind of file.
    """
    digest, most_cells = hashlib.sha256(), 0
    for run in runs:
        if isinstance(run.boards, np.ndarray) and run.boards.ndim == 3:
            goal = _native.goal_cells(run.reading, *run.boards.shape[1:])
            digest.update(np.array([*run.boards.shape, *goal], "<u8").tobytes())
        else:
            digest.update(json.dumps(run.reading, sort_keys=True).encode())
    chunks = _Chunks(runs)
    while chunks.left:
        reading, chunk = chunks.take(chunks.left)
        rows, cols = numbers(_native.sizes(reading | asked, chunk), 2)
        most_cells = max(most_cells, int((rows * cols).max()))
        match chunk:
            case ((int(), (int(), _, bytes(tiles))), None, _):
                digest.update(tiles)
            case _:
                digest.update(repr(chunk).encode())
    return digest.hexdigest(), most_cells


def distances(
    client: Client,
    boards: Boards | str | os.PathLike[str],
    *,
    goal: Board | None = None,
    goals: Boards | None = None,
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
        boards: As for `taquin.distances`, or the path of a `.npy` file, or of a text file in any
            format that the command reads. Only this machine reads it.
        column: The column that holds the boards, if the file is a table.
        memory: For each worker process, as far as its memory limit allows.
        checkpoint: A file that keeps the answers so far. If it exists, the run goes on from there.

    Raises:
        CheckpointError: The checkpoint is damaged or of different work.
    """
    asked = request(metric=metric, time_limit=time_limit, memory=memory, threads=1)
    runs = _load(boards, (goal, goals, size, blank), column)
    total = sum(map(len, runs))
    fingerprint, most_cells = _survey(runs, asked)
    work = {"kind": "distances", "boards": fingerprint, "metric": metric}
    store = Checkpoint(checkpoint, dict(work))
    labels = bytearray(store.load() or b"")
    chunks = _Chunks(runs, len(labels) // _LABEL_BYTES)
    early: dict[int, tuple[bytes, LimitError | None]] = {}
    rate, is_rate_sure = 0.0, False  # boards a second on one thread

    with Tasks[int](client) as tasks, reporter(progress, total) as report:
        try:
            while len(labels) < total * _LABEL_BYTES:
                store.save_if_due(lambda: bytes(labels))
                while chunks.left:
                    # Chunks shrink toward the end, so that the workers finish together.
                    share = max(chunks.left / (4 * tasks.threads()), rate * _SHORTEST_CHUNK_SECONDS)
                    most = min(share, rate * _LONGEST_CHUNK_SECONDS)
                    if not tasks.has_room(most / rate if is_rate_sure else 0):
                        break
                    reading, chunk = chunks.take(int(most))
                    tasks.submit(chunk[2], _worker.label, reading | asked, chunk, most_cells)
                for first, (answers, limit, seconds) in tasks.finished():
                    early[first] = answers, limit
                    count = len(answers) / _LABEL_BYTES
                    rate = count / max(seconds, _TELLING_SECONDS)
                    is_rate_sure = rate > 0 and seconds >= _TELLING_SECONDS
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
