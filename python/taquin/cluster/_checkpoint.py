"""Checkpoint files: a line of JSON that names the format and the work, then the state."""

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

_FORMAT = "taquin-checkpoint"
_LEAST_SECONDS_BETWEEN_SAVES = 1.0
# Saving takes at most about this part of the time.
_SAVING_SHARE = 0.05


class CheckpointError(ValueError):
    """The file is damaged, no checkpoint, or one of different work. It is left as it is."""


class Checkpoint:
    """Without a path it loads and saves nothing. It saves `version`, and loads that or older."""

    def __init__(
        self, path: str | os.PathLike[str] | None, work: dict[str, object], version: int = 1
    ) -> None:
        self._path = None if path is None else Path(path)
        self._work, self._version = work, version
        self._next_save = 0.0

    def load(self) -> bytes | None:
        if self._path is None or not self._path.exists():
            return None
        line, _, state = self._path.read_bytes().partition(b"\n")
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("format") != _FORMAT:
            fault = "is not a Taquin checkpoint"
        elif header.get("version") not in range(1, self._version + 1):
            fault = f"has format version {header.get('version')}, which needs a newer Taquin"
        elif header.get("work") != self._work:
            fault = "is a checkpoint of different work: the boards, goal or metric differ"
        elif header.get("sha256") != hashlib.sha256(state).hexdigest():
            fault = "is damaged: its checksum is wrong"
        else:
            return state
        raise CheckpointError(f"{self._path} {fault}")

    def save(self, state: Callable[[], bytes]) -> None:
        """Replaces the file in one step, so that a kill leaves the old state or the new."""
        if self._path is None:
            return
        start, body = time.monotonic(), state()
        checksum = hashlib.sha256(body).hexdigest()
        header = {
            "format": _FORMAT,
            "version": self._version,
            "work": self._work,
            "sha256": checksum,
        }
        handle, partial = tempfile.mkstemp(".partial", self._path.name, self._path.parent)
        try:
            with open(handle, "wb") as file:
                file.write(json.dumps(header).encode() + b"\n")
                file.write(body)
                file.flush()
                os.fsync(handle)
            os.replace(partial, self._path)
        finally:
            Path(partial).unlink(missing_ok=True)
        end = time.monotonic()
        self._next_save = end + max(_LEAST_SECONDS_BETWEEN_SAVES, (end - start) / _SAVING_SHARE)

    def save_if_due(self, state: Callable[[], bytes]) -> None:
        if time.monotonic() >= self._next_save:
            self.save(state)
