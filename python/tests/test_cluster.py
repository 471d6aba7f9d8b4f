import json
import os
import shutil
import signal
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import taquin
from taquin import cluster
from taquin.cluster import _frontier, _proof, _tasks, _worker

STORED = Path(__file__).parent / "stored"
BOARDS = taquin.generate((3, 4), 3000, seed=2)
BOARD = taquin.generate(4, seed=3)


@pytest.fixture(scope="module")
def client(local_cluster):
    with local_cluster(2) as client:
        yield client


@pytest.fixture
def small_tasks(monkeypatch):
    """Makes an easy board take many iterations, splits and overruns."""
    monkeypatch.setattr(_frontier, "_LEAST_TASK_NODES", 1500)
    monkeypatch.setattr(_proof, "_OVERRUN", 2)

    def first_frontier(_, asked):
        found = taquin._native.Job(asked | {"method": "reduce"}).solve(None)
        return _frontier.Frontier(found["letters"], found["lower_bound"], 0)

    monkeypatch.setattr(_proof, "_first_frontier", first_frontier)


@pytest.fixture
def at_task(monkeypatch):
    """Calls an action just before the task of some number is sent, and counts the tasks."""
    submit = _tasks.Tasks.submit

    def arrange(number, action):
        sent = []

        def counted(self, *arguments):
            sent.append(arguments)
            if len(sent) == number:
                action()
            submit(self, *arguments)

        monkeypatch.setattr(_tasks.Tasks, "submit", counted)
        return sent

    return arrange


def interrupt():
    raise KeyboardInterrupt


def kill_a_worker(client):
    client.wait_for_workers(2)
    os.kill(next(iter(client.run(os.getpid).values())), getattr(signal, "SIGKILL", signal.SIGTERM))


def test_arrays_and_files_get_the_answers_of_one_process(client, tmp_path):
    assert np.array_equal(cluster.distances(client, BOARDS), taquin.distances(BOARDS))
    np.save(tmp_path / "boards.npy", BOARDS[:50])
    from_file = cluster.distances(client, tmp_path / "boards.npy", goal="snail", metric="multi")
    assert np.array_equal(from_file, taquin.distances(BOARDS[:50], goal="snail", metric="multi"))
    (tmp_path / "boards.txt").write_text("4 1 2/5 0 3\n7 5 3/8 4 6/1 0 2\n1 2 3/5 4 0\n")
    assert cluster.distances(client, tmp_path / "boards.txt").tolist() == [5, 23, -1]
    assert cluster.distances(client, BOARDS[:0]).shape == (0,)


def test_faults_are_those_of_one_process(client):
    boards = BOARDS.copy()
    boards[2999] = 1
    with pytest.raises(ValueError, match="board 2999"):
        cluster.distances(client, boards)
    hard = [taquin.generate(7, distance=4), taquin.generate(7, seed=1)]
    with pytest.raises(taquin.LimitError, match="board 1") as caught:
        cluster.distances(client, hard, time_limit=0.3)
    assert caught.value.partial.tolist() == [4]
    with pytest.raises(taquin.UnsolvableError):
        cluster.solve(client, "1 2 3/5 4 0")


@pytest.mark.parametrize(("size", "metric"), [(4, "single"), ((3, 4), "multi"), ((2, 7), "single")])
def test_a_proof_matches_one_process(client, small_tasks, size, metric):
    board = taquin.generate(size, seed=4, goal="snail")
    solution = cluster.solve(client, board, goal="snail", metric=metric)
    assert solution.optimal
    assert solution.length == taquin.distance(board, goal="snail", metric=metric)


@pytest.mark.parametrize(("size", "metric"), [(4, "single"), ((3, 4), "multi")])
def test_a_proof_from_the_goal_survives_a_stop(
    client, small_tasks, at_task, monkeypatch, tmp_path, size, metric
):
    first = _proof._first_frontier
    monkeypatch.setattr(
        _proof, "_first_frontier", lambda *given: replace(first(*given), from_goal=True)
    )
    board = taquin.generate(size, seed=3)
    at_task(6, interrupt)
    with pytest.raises(KeyboardInterrupt):
        cluster.solve(client, board, metric=metric, checkpoint=tmp_path / "run")
    sent = at_task(0, None)
    solution = cluster.solve(client, board, metric=metric, checkpoint=tmp_path / "run")
    assert (solution.length, solution.optimal) == (taquin.distance(board, metric=metric), True)
    assert sent[0][5] is True


def test_a_killed_worker_changes_no_answer(client, small_tasks, at_task):
    sent = at_task(8, lambda: kill_a_worker(client))
    assert np.array_equal(cluster.distances(client, BOARDS), taquin.distances(BOARDS))
    assert len(sent) > 8
    sent = at_task(8, lambda: kill_a_worker(client))
    assert cluster.solve(client, BOARD).length == taquin.distance(BOARD)
    assert len(sent) > 8


def test_a_stopped_batch_goes_on_where_it_was(client, at_task, tmp_path):
    def stop_midway(done, _total):
        if done > 0:
            interrupt()

    file = tmp_path / "run"
    with pytest.raises(KeyboardInterrupt):
        cluster.distances(client, BOARDS, checkpoint=file, progress=stop_midway)
    sent = at_task(0, None)
    resumed = cluster.distances(client, BOARDS.astype(int), checkpoint=file)
    assert np.array_equal(resumed, taquin.distances(BOARDS))
    assert sent[0][0] > 0
    assert list(tmp_path.iterdir()) == [file]


def test_a_stopped_proof_goes_on_where_it_was(client, small_tasks, at_task, tmp_path):
    before = at_task(12, interrupt)
    with pytest.raises(KeyboardInterrupt):
        cluster.solve(client, BOARD, checkpoint=tmp_path / "run")
    after = at_task(0, None)
    solution = cluster.solve(client, BOARD, checkpoint=tmp_path / "run")
    assert (solution.length, solution.optimal) == (taquin.distance(BOARD), True)
    first_length = before[0][3]
    assert after[0][3] == before[-1][3] > first_length


def test_a_time_limit_gives_the_best_so_far_and_stops_the_workers(client):
    client.wait_for_workers(2)
    solution = cluster.solve(client, taquin.generate(7, seed=1), time_limit=1.5)
    assert (solution.optimal, solution.stopped) == (False, "time-limit")
    # The call does not wait long for a worker to answer.
    for _ in range(600):
        stopped = client.run(lambda: list(_worker._flags.values())[-1].is_cancelled())
        if all(stopped.values()):
            break
        time.sleep(0.1)
    assert all(stopped.values())


def test_foreign_checkpoints_are_refused_and_kept(client, tmp_path):
    file = tmp_path / "run"
    cluster.distances(client, BOARDS[:9], checkpoint=file)
    good = file.read_bytes()
    for other in (
        lambda: cluster.distances(client, BOARDS[1:10], checkpoint=file),
        lambda: cluster.distances(client, BOARDS[:9], goal="first", checkpoint=file),
        lambda: cluster.distances(client, BOARDS[:9], goal="rows", checkpoint=file),
        lambda: cluster.distances(client, BOARDS[:9], metric="multi", checkpoint=file),
        lambda: cluster.solve(client, BOARD, checkpoint=file),
    ):
        with pytest.raises(cluster.CheckpointError, match="different work"):
            other()
    for content, cause in [
        (good[:-1], "damaged"),
        (good.replace(b'"version": 1', b'"version": 2'), "version 2"),
        (b"\xff my notes", "not a Taquin checkpoint"),
    ]:
        file.write_bytes(content)
        with pytest.raises(cluster.CheckpointError, match=cause):
            cluster.distances(client, BOARDS[:9], checkpoint=file)
        assert file.read_bytes() == content


def test_checkpoints_of_version_1_open(client, at_task, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    sent = at_task(0, None)
    resumed = cluster.distances(
        client, BOARDS[:100], checkpoint=tmp_path / "distances-1.checkpoint"
    )
    assert np.array_equal(resumed, taquin.distances(BOARDS[:100]))
    assert sent[0][0] > 0
    solution = cluster.solve(client, BOARD, checkpoint=tmp_path / "solve-1.checkpoint")
    assert (solution.length, solution.optimal) == (taquin.distance(BOARD), True)


def test_a_proof_of_another_search_keeps_its_bound_and_searches_that_iteration_again(
    client, at_task, tmp_path
):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "solve-2.checkpoint"
    stored = json.loads(file.read_text().splitlines()[1])
    assert stored["searched"]
    sent = at_task(0, None)
    solution = cluster.solve(client, BOARD, checkpoint=file)
    assert (solution.length, solution.optimal) == (taquin.distance(BOARD), True)
    assert sent[0][3:6] == (stored["lower_bound"], [""], True)


def test_a_proof_of_this_search_keeps_its_subtrees():
    frontier = _frontier.Frontier("L", 47, 9, open={"U": 5}, searched={"R": 4})
    assert _frontier.Frontier.decode(frontier.encode()) == frontier


def test_damage_takes_back_the_bound(client, small_tasks, monkeypatch):
    record, raised = _proof._Proof._record, []

    def damaged_once(self, frontier, branch):
        if not raised:
            # As a damaged table might have proven.
            raised.append(taquin.distance(BOARD) + 2)
            frontier.lower_bound = raised[0]
            branch = branch | {"ending": "damaged", "solution": None}
        record(self, frontier, branch)

    monkeypatch.setattr(_proof._Proof, "_record", damaged_once)
    solution = cluster.solve(client, BOARD)
    assert (solution.length, solution.lower_bound) == (raised[0] - 2,) * 2


def test_wide_goals_are_labelled_but_not_proven(client, tmp_path):
    file, row = tmp_path / "run", "1 2 3 4/? ? ? ?/? ? ? ?"
    labels = cluster.distances(client, BOARDS[:20], goal=row, checkpoint=file)
    assert np.array_equal(labels, taquin.distances(BOARDS[:20], goal=row))
    with pytest.raises(cluster.CheckpointError, match="different work"):
        cluster.distances(client, BOARDS[:20], checkpoint=file)
    (tmp_path / "boards.txt").write_text("2 1 1/1 2 0\n1 1 1/2 0 2\n")
    alike = cluster.distances(client, tmp_path / "boards.txt", goal="1 1 1/2 2 0")
    assert alike.tolist() == [6, 1]
    for board, goal in [(BOARDS[0], row), ("2 1 1/1 2 0", "1 1 1/2 2 0")]:
        with pytest.raises(ValueError, match="like tiles"):
            cluster.solve(client, board, goal=goal, checkpoint=tmp_path / "proof")
    assert not (tmp_path / "proof").exists()


def test_columns_and_goals_reach_the_workers(client, tmp_path):
    texts = [str(board) for board in BOARDS[:40].tolist()] + ["1 2/0 3"]
    goals = [*BOARDS[40:80].reshape(40, -1), [1, 2, 3, 0]]
    labels = cluster.distances(client, texts, goals=goals, checkpoint=tmp_path / "run")
    assert labels.tolist() == [
        taquin.distance(text, goal=goal) for text, goal in zip(texts, goals, strict=True)
    ]
    with pytest.raises(cluster.CheckpointError):
        cluster.distances(client, texts, checkpoint=tmp_path / "run")


def test_shaped_boards_are_labelled_but_not_proven(client, tmp_path):
    (tmp_path / "boards.txt").write_text("1 2 3/4 = 5/6 0 7\n0 1 2/3 4 0\n")
    least = [1, taquin.distance("0 1 2/3 4 0", goal="last")]
    assert cluster.distances(client, tmp_path / "boards.txt", goal="last").tolist() == least
    with pytest.raises(ValueError, match="walls or several blanks"):
        cluster.solve(client, "1 2 3/4 = 5/6 0 7")
