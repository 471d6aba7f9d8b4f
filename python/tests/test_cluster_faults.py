"""Clusters that are small, slow, frozen, empty or wrongly installed."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import dask.config
import numpy as np
import psutil
import pytest
from distributed import KilledWorker

import taquin
from taquin import cluster
from taquin.cluster import _tasks, _worker

EASY = taquin.generate(3, 50, seed=1)
HARD = taquin.generate(7, seed=1)
MEMORY_LIMIT = 300 << 20


@pytest.fixture(scope="module")
def client(local_cluster):
    options = {"memory_limit": MEMORY_LIMIT, "scheduler_kwargs": {"allowed_failures": 0}}
    with local_cluster(1, threads=2, **options) as client:
        yield client


@pytest.fixture
def empty(local_cluster):
    with local_cluster(0) as client:
        yield client


def assert_labels(client):
    assert np.array_equal(cluster.distances(client, EASY), taquin.distances(EASY))


def assert_best_so_far(solution):
    assert (solution.optimal, solution.stopped) == (False, "time-limit")
    assert taquin.scores([HARD], [solution.moves]).solved.all()


@contextmanager
def frozen(pid):
    psutil.Process(pid).suspend()
    try:
        yield
    finally:
        psutil.Process(pid).resume()


def test_a_client_need_not_be_the_default(client):
    assert_labels(client)
    assert cluster.solve(client, EASY[0]).length == taquin.distance(EASY[0])


def test_searches_share_what_the_memory_limit_leaves(client):
    def given(request, at_once):
        return client.submit(_worker.within_limit, request, at_once).result()["memory"]

    assert given({"memory": "16M"}, 1) == 16 << 20 < given({}, 1) < 0.6 * MEMORY_LIMIT
    assert given({"memory": "8G"}, 1) == given({}, 1)
    assert given({}, 9) == given({}, 1) // 2


def test_a_worker_without_room_is_refused(client):
    def set_limit(limit, dask_worker):
        dask_worker.memory_manager.memory_limit = limit

    [resident] = client.run(lambda: psutil.Process().memory_info().rss).values()
    client.run(set_limit, int(resident / 0.65))
    try:
        with pytest.raises(MemoryError, match="give it a memory_limit over"):
            cluster.distances(client, EASY)
    finally:
        client.run(set_limit, MEMORY_LIMIT)


def test_a_time_limit_holds_while_a_worker_is_frozen(client):
    [pid] = client.run(os.getpid).values()
    with frozen(pid):
        assert_best_so_far(cluster.solve(client, HARD, time_limit=0.3))
    assert_labels(client)


def test_a_result_on_a_frozen_worker_blocks_nothing_and_is_not_lost(client):
    [pid] = client.run(os.getpid).values()
    with _tasks.Tasks(client) as tasks:
        tasks.submit("tag", _worker.solve, {"board": "1 2/0 3"})
        next(iter(tasks._pending)).result()
        with frozen(pid):
            assert list(tasks.finished()) == []
        while not (results := list(tasks.finished())):
            pass
    assert [(tag, found["letters"]) for tag, found in results] == [("tag", "L")]


def test_a_time_limit_holds_without_workers(empty, client, caplog, tmp_path):
    first = cluster.solve(empty, HARD, time_limit=0.3, checkpoint=tmp_path / "run")
    assert_best_so_far(first)
    assert "no workers" in caplog.text
    # The ends are still to be compared.
    assert b'"from_goal":null' in (tmp_path / "run").read_bytes()
    later = cluster.solve(client, HARD, time_limit=0.5, checkpoint=tmp_path / "run")
    assert later.length <= first.length and later.lower_bound >= first.lower_bound


def test_waiting_leaks_nothing(empty):
    async def count():
        return len(asyncio.all_tasks())

    with _tasks.Tasks(empty) as tasks:
        for _ in range(100):
            tasks.submit(None, _worker.solve, {"board": "1 2/0 3"})
        list(tasks.finished())
        before = empty.sync(count)
        for _ in range(3):
            list(tasks.finished())
        assert empty.sync(count) < before + 100


def test_a_closed_client_ends_the_run(empty):
    with pytest.raises(Exception, match=r"closed|cancelled"):
        cluster.distances(empty, EASY, progress=lambda *_: empty.close())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("taquin.__version__ = '0.0.9'", "has Taquin 0.0.9, but the client has"),
        ("sys.modules['taquin'] = None", "has no Taquin"),
    ],
)
def test_a_worker_of_another_version_is_refused(client, change, cause):
    client.run(exec, f"import sys, taquin; sys.kept = taquin, taquin.__version__; {change}", {})
    try:
        with pytest.raises(RuntimeError, match=f"worker tcp://.* {cause}"):
            cluster.distances(client, EASY)
    finally:
        client.run(exec, "import sys; t, t.__version__ = sys.kept; sys.modules['taquin'] = t", {})


def test_killed_workers_are_explained(client):
    def die_of_labelling():
        _worker.label = lambda *_: os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    client.run(die_of_labelling)
    with pytest.raises(KilledWorker, match="running out of memory"):
        cluster.distances(client, EASY[:1])
    client.wait_for_workers(1)


def test_the_install_hint_names_dask():
    program = "import sys; sys.modules['distributed'] = None; import taquin.cluster"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "pip install distributed" in ran.stderr


def test_an_adaptive_cluster_grows_while_boards_wait(local_cluster):
    boards = np.tile(taquin.generate((3, 4), 1000, seed=1), (1000, 1, 1))
    # Under the default target, a busy machine can make any two chunks look like enough work.
    patient = dask.config.set({"distributed.adaptive.target-duration": "12s"})
    with patient, local_cluster(1) as client:
        client.cluster.adapt(minimum=1, maximum=2)

        def stop_once_grown(_done, _total):
            if len(client.cluster.worker_spec) == 2:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            cluster.distances(client, boards, progress=stop_once_grown)
