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
from ._batch import MOVES, distances, generate, optimal_moves
from ._errors import LimitError, UnsolvableError
from ._hint import Hint, hint
from ._single import distance, is_solvable, shortest_solutions, solve
from ._solution import Solution

__version__: str = _native.VERSION

__all__ = [
    "MOVES",
    "Hint",
    "LimitError",
    "Solution",
    "UnsolvableError",
    "distance",
    "distances",
    "generate",
    "hint",
    "is_solvable",
    "optimal_moves",
    "shortest_solutions",
    "solve",
]
