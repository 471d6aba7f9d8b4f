"""Times the Python package beside the command, and two workers beside one.

    python python/benches/speed.py batch --taquin target/release/taquin
    python python/benches/speed.py cluster [--board BOARD]

Run `taquin tables build 4` and `taquin tables build 5` first.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from distributed import Client, LocalCluster

import taquin
from taquin import cluster

ROUNDS = 3


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def batch(program: str, size: int, count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        boards_file, answers_file = Path(folder, "boards"), Path(folder, "answers")

        def command(output: Path, *arguments: object) -> None:
            with output.open("wb") as file:
                subprocess.run([program, *map(str, arguments)], stdout=file, check=True)

        command(boards_file, "generate", size, "--count", count, "--seed", 1)
        boards = taquin.generate(size, count, seed=1)
        ours, theirs = [], []
        for _ in range(ROUNDS):
            theirs.append(timed(lambda: command(answers_file, "distance", boards_file))[0])
            seconds, answers = timed(lambda: taquin.distances(boards))
            ours.append(seconds)
            if not np.array_equal(np.asarray(answers), np.loadtxt(answers_file)):
                raise SystemExit("the answers differ")
    package, binary = statistics.median(ours), statistics.median(theirs)
    print(f"{count:,} of {size}x{size}: distances {package:.2f} s, the command {binary:.2f} s")


def scaling(name: str, work: Callable[[Client], object]) -> None:
    runs = []
    for workers in (1, 2):
        local = LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
        with local, Client(local) as client:
            client.run(lambda: __import__("taquin.cluster").__name__)
            runs.append(timed(partial(work, client)))
    (one, first), (two, second) = runs
    if first != second:
        raise SystemExit("the answers differ")
    print(f"{name}: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["batch", "cluster"])
    parser.add_argument("--taquin", default="taquin", help="the command to compare with")
    parser.add_argument("--board", help="the board to prove [default: a seeded random 5x5]")
    arguments = parser.parse_args()
    if arguments.benchmark == "batch":
        batch(arguments.taquin, 4, 10_000)
        batch(arguments.taquin, 3, 1_000_000)
    else:
        boards, board = taquin.generate(4, 30_000, seed=1), arguments.board
        scaling("30,000 of 4x4", lambda client: cluster.distances(client, boards).tolist())
        board = board or taquin.generate(5, seed=1)
        scaling("one proof", lambda client: cluster.solve(client, board).length)


if __name__ == "__main__":
    main()
