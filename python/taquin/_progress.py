"""Showing how many boards are done."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[int, int], object]

_SECONDS_BETWEEN_LINES = 0.2


@contextmanager
def reporter(progress: Progress, total: int) -> Iterator[Callable[[int], None] | None]:
    """Gives the function to call with the number done, or None if nobody asked."""
    start = time.monotonic()
    next_line = start

    def report(done: int) -> None:
        nonlocal next_line
        now = time.monotonic()
        if callable(progress):
            progress(done, total)
        elif now >= next_line or done == total:
            next_line = now + _SECONDS_BETWEEN_LINES
            line = f"\r{done:,} of {total:,} boards in {now - start:.1f} s"
            print(line, end="", file=sys.stderr, flush=True)

    try:
        yield report if callable(progress) or progress else None
    finally:
        if next_line > start:
            print(file=sys.stderr)
