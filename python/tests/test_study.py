"""Wide goals, lessons, textbook searches and checking."""

from xml.etree import ElementTree

import numpy as np
import pytest

import taquin

BOARD = "7 5 3/8 4 6/1 0 2"


def test_wide_goals():
    assert taquin.distance([[2, 1, 1], [1, 2, 0]], goal=[[1, 1, 1], [2, 2, 0]]) == 6
    assert taquin.distances([[[2, 1, 1], [1, 2, 0]]], goal="1 1 1/2 2 0").tolist() == [6]
    row = taquin.solve("1 0 2/5 4 3", goal=[[1, 2, 3], ["?", "?", "?"]])
    assert (row.length, row.goal, row.boards[-1]) == (2, [[1, 2, 3], [5, 4, 0]], row.goal)
    assert "<svg" in row._repr_svg_()
    with pytest.raises(ValueError, match="repeated"):
        taquin.distance([[2, 1, 1], [1, 2, 0]])
    with pytest.raises(ValueError, match="board 0: the goal has 3"):
        taquin.distances([[[2, 1, 2], [1, 2, 0]]], goal="1 1 1/2 2 0")
    assert (taquin.generate(4, 5, mix=(2, 4))[:, :2] == np.arange(1, 9).reshape(2, 4)).all()


def test_a_lesson_and_its_hints():
    lesson = taquin.solve(BOARD, method="human")
    assert "".join(stage.moves for stage in lesson.stages) == lesson.moves
    assert taquin.hint(BOARD, method="human").reason == lesson.stages[0].reason


def test_a_hint_follows_a_known_solution():
    known = taquin.solve(taquin.generate(9, seed=1), method="beam", width=300, notation="blank")
    assert taquin.hint(known.boards[5], solution=known, time_limit=0).length <= known.length - 5
    with pytest.raises(TypeError, match="what `solve` returns"):
        taquin.hint(known.board, solution=known.moves)


def test_study():
    found = taquin.solve(BOARD, method="astar", trace=2)
    assert (found.length, found.trace[0].h) == (23, taquin.inspect(BOARD).manhattan)
    rows = taquin.compare(BOARD, time_limit=0.5)
    astar = next(row for row in rows if (row.method, row.heuristic) == ("astar", "manhattan"))
    assert (astar.expanded, astar.generated) == (found.expanded, found.nodes)
    with pytest.raises(taquin.UnsolvableError):
        taquin.compare("1 2 3/5 4 0")


def test_check():
    lesson = taquin.solve(BOARD, method="human")
    verdict = taquin.check(BOARD, lesson.moves, phases=True)
    assert (verdict.best_length, verdict.excess) == (23, lesson.length - 23)
    assert sum(phase.length for phase in verdict.phases) == lesson.length
    assert taquin.check("1 2/0 3", ["left"]).status == "optimal"
    assert 'notation="blank"' in taquin.check("1 2/0 3", "R").reason


def test_an_assignment_s_rules_give_its_counts():
    board = "6 1 8/4 0 2/7 3 5"
    rules = {"goal": "first", "order": "UDLR", "notation": "blank", "goal_test": "expanded"}
    rules |= {"node_limit": 100_000}
    assert taquin.solve(board, method="bfs", **rules).expanded == 54094
    assert [row.expanded for row in taquin.compare(board, **rules)[:2]] == [54094, 51015]
    assert taquin.distance(board, method="bfs", **rules) == 20
    with pytest.raises(taquin.LimitError, match="node limit after 10 nodes"):
        taquin.solve(board, goal="first", method="ida", node_limit=10)
    deepened = taquin.solve("1 2/0 3", method="iddfs")
    assert deepened.iterations == [taquin.Iteration(0, 1), taquin.Iteration(1, 3)]


def test_means_and_the_tree():
    rows = taquin.means(["1 2/0 3", "4 1 2/5 0 3"], node_limit=3)
    assert (rows[0].method, rows[0].solved, rows[0].length) == ("bfs", 1, 1)
    assert (rows[-1].boards, rows[-1].optimal, rows[-1].length) == (2, 2, 3)
    with pytest.raises(ValueError, match="board 1: it is unsolvable"):
        taquin.means(["1 2/0 3", "2 1/3 0"])
    tree = taquin.tree("7 5 3/8 4 6/1 0 2", trace=7)
    texts = [each.text for each in ElementTree.fromstring(tree._repr_svg_()).iter()]
    assert "#7" in texts and "#8" not in texts and "g=0 h=11 f=11" in texts
    assert tree.dot.startswith("digraph")
    with pytest.raises(taquin.UnsolvableError):
        taquin.tree("2 1/3 0")


def test_rows_and_an_unfinished_attempt():
    assert taquin.solve("3 2 0/5 4 1", goal="rows").goal == [[3, 2, 1], [5, 4, 0]]
    assert taquin.distances([[[3, 2, 0], [5, 4, 1]]], goal="rows").tolist() == [1]
    assert taquin.scores(["3 2 0/5 4 1"] * 2, ["U", "R"], goal="rows").solved.tolist() == [1, 0]
    verdicts = [taquin.check("4 1 2/5 0 3", moves) for moves in ("RD", "L")]
    assert [(it.can_be_shortest, it.finished_length) for it in verdicts] == [(True, 5), (False, 7)]
