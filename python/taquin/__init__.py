"""A fast sliding-tile puzzle solver.

>>> import taquin
>>> taquin.distance([[4, 1, 2], [5, 0, 3]])
5
>>> taquin.solve("4 1 2/5 0 3", notation="numbers").moves
'5 4 1 2 3'

Options mirror the `taquin` command, whose table cache is shared. Notices, such as a table being
written, go to the logger "taquin". `taquin.cluster` spreads work over a Dask cluster.
"""

from . import _native
from ._batch import Solutions, distances, optimal_moves, solutions
from ._check import Detour, Phase, Verdict, check
from ._errors import DoubtError, LimitError, UnsolvableError
from ._facts import Estimates, Scores, apply, estimates, legal_moves, scores, solvable
from ._generate import Levels, generate, levels
from ._hint import Hint, hint
from ._moves import MOVES
from ._single import distance, is_solvable, shortest_solutions, solve
from ._solution import Solution
from ._study import Comparison, Inspection, Means, Tree, compare, inspect, means, tree
from ._workings import Expansion, Iteration, Stage

__version__: str = _native.VERSION

__all__ = [
    "MOVES",
    "Comparison",
    "Detour",
    "DoubtError",
    "Estimates",
    "Expansion",
    "Hint",
    "Inspection",
    "Iteration",
    "Levels",
    "LimitError",
    "Means",
    "Phase",
    "Scores",
    "Solution",
    "Solutions",
    "Stage",
    "Tree",
    "UnsolvableError",
    "Verdict",
    "apply",
    "check",
    "compare",
    "distance",
    "distances",
    "estimates",
    "generate",
    "hint",
    "inspect",
    "is_solvable",
    "legal_moves",
    "levels",
    "means",
    "optimal_moves",
    "scores",
    "shortest_solutions",
    "solutions",
    "solvable",
    "solve",
    "tree",
]
