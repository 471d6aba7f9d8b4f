"""Times the Python package beside the command, two workers beside one, and a task's overhead.

    python python/benches/speed.py batch --taquin target/release/taquin
    python python/benches/speed.py arrays
    python python/benches/speed.py forms
    python python/benches/speed.py cluster [--board BOARD]
    python python/benches/speed.py tasks

Run `taquin tables build 4` and `taquin tables build 5` first.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from distributed import Client, LocalCluster

import taquin
from taquin import cluster
from taquin._columns import Batch, Boards
from taquin.cluster import _worker
from taquin.cluster._tasks import Tasks

ROUNDS = 3
# What a run keeps pending on 1,600 threads, and about the 4x4 boards that take one two seconds.
PENDING_TASKS, BOARDS_PER_TASK = 3200, 2000


def timed(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> tuple[float, object]:
    start = clock()
    answer = work()
    return clock() - start, answer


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


def arrays(count: int) -> None:
    """By processor time, so the rates are those of one core."""
    boards = taquin.generate(4, 1000, seed=1)
    codes = taquin.solutions(boards).moves
    letters = ["".join(taquin.MOVES[code] for code in row if code >= 0) for row in codes]
    names = {"U": "up", "D": "down", "L": "left", "R": "right"}
    words = [", ".join(names[letter] for letter in each) for each in letters]
    copies = count // len(boards)
    boards, codes = np.tile(boards, (copies, 1, 1)), np.tile(codes, (copies, 1))
    if not taquin.scores(boards, words * copies).solved.all():
        raise SystemExit("a solution was not recognised")
    calls: dict[str, Callable[[], object]] = {
        "scores, letters": partial(taquin.scores, boards, letters * copies),
        "scores, words": partial(taquin.scores, boards, words * copies),
        "scores, indices": partial(taquin.scores, boards, codes),
        "estimates": partial(taquin.estimates, boards),
        "solvable": partial(taquin.solvable, boards),
        "legal_moves": partial(taquin.legal_moves, boards),
        "generate": partial(taquin.generate, 4, count, seed=1),
    }
    for name, call in calls.items():
        seconds = statistics.median(timed(call, time.process_time)[0] for _ in range(ROUNDS))
        print(f"{name}: {count / seconds:,.0f} boards a second")


def forms(count: int) -> None:
    """The same 3x3 boards in each form that a batch takes."""
    boards = taquin.generate(3, count, seed=1)
    flat = boards.reshape(count, -1)
    given: dict[str, Boards] = {
        "(N, 3, 3)": boards,
        "(N, 9)": flat,
        "1 2 3/4 5 6/7 8 0": ["{} {} {}/{} {} {}/{} {} {}".format(*row) for row in flat.tolist()],
        "123456780": ["".join(map(str, row)) for row in flat.tolist()],
        "[1, 2, 3, ...]": [str(row) for row in flat.tolist()],
    }
    for function in (taquin.distances, taquin.solvable):
        for name, column in given.items():
            if not np.array_equal(function(column), function(boards)):
                raise SystemExit("the answers differ")
            seconds, busy = (
                min(timed(partial(function, column), clock)[0] for _ in range(ROUNDS))
                for clock in (time.perf_counter, time.process_time)
            )
            print(f"{function.__name__}, {name}: {seconds:.3f} s, {busy:.3f} s of processor time")


@contextmanager
def separate_processes() -> Iterator[Client]:
    """A scheduler and one worker. A LocalCluster's scheduler would share the client's clock."""
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "scheduler.json"))
        shared = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard"]
        shared += ["--dashboard-address", "127.0.0.1:0"]
        parts = [["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"]]
        processes = [
            subprocess.Popen(
                [sys.executable, "-m", "dask", *part, *shared], stderr=subprocess.DEVNULL
            )
            for part in parts
        ]
        try:
            with Client(scheduler_file=file) as client:
                client.wait_for_workers(1)
                yield client
        finally:
            for process in processes:
                process.kill()
                process.wait()


def task_rate(count: int) -> None:
    """By the processor time of the client and of the scheduler, so the worker's speed is no part.

    The boards are solved, so that one worker can stand for many.
    """
    chunk = Batch(taquin.generate(4, BOARDS_PER_TASK, walk=0), None, {}).pack()
    with separate_processes() as client, Tasks[None](client) as tasks:

        def finish(count: int) -> None:
            while count > 0:
                for _ in list(tasks.finished()):
                    tasks.submit(None, _worker.label, {"threads": 1}, chunk, 16)
                    count -= 1

        def clocks() -> np.ndarray:
            return np.array(
                [time.process_time(), client.run_on_scheduler(lambda: time.process_time())]
            )

        for _ in range(PENDING_TASKS):
            tasks.submit(None, _worker.label, {"threads": 1}, chunk, 16)
        # By then the scheduler has taken in the first ones.
        finish(PENDING_TASKS // 10)
        start = clocks()
        finish(count)
        ours, schedulers = count / (clocks() - start)
    print(f"tasks a second: the client {ours:,.0f}, the scheduler {schedulers:,.0f}")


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
    parser.add_argument("benchmark", choices=["batch", "arrays", "forms", "cluster", "tasks"])
    parser.add_argument("--taquin", default="taquin", help="the command to compare with")
    parser.add_argument("--board", help="the board to prove [default: a seeded random 5x5]")
    arguments = parser.parse_args()
    if arguments.benchmark == "batch":
        batch(arguments.taquin, 4, 10_000)
        batch(arguments.taquin, 3, 1_000_000)
    elif arguments.benchmark == "arrays":
        arrays(200_000)
    elif arguments.benchmark == "forms":
        forms(1_000_000)
    elif arguments.benchmark == "tasks":
        task_rate(PENDING_TASKS)
    else:
        boards, board = taquin.generate(4, 30_000, seed=1), arguments.board
        scaling("30,000 of 4x4", lambda client: cluster.distances(client, boards).tolist())
        board = board or taquin.generate(5, seed=1)
        scaling("one proof", lambda client: cluster.solve(client, board).length)


if __name__ == "__main__":
    main()
