"""The state of a proof: one IDA* iteration, cut into subtrees by the moves that they begin with.

At all times the prefixes in `searched` and `open` together cover the whole tree.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from .. import _native

# Smaller tasks would cost more to send than to search. Larger ones would be dear to lose.
_LEAST_TASK_NODES, _MOST_TASK_NODES = 1_000_000, 120_000_000
_TASKS_PER_THREAD = 16


@dataclass
class Frontier:
    best: str
    """The shortest solution known, in tile notation."""
    lower_bound: int
    """The length that this iteration tries."""
    nodes: int
    """Of the whole proof so far."""
    last_nodes: int = 0
    """Of the iteration before."""
    open: dict[str, int] = field(default_factory=lambda: {"": 0})
    """Prefixes to search, with the nodes expected."""
    searched: dict[str, int] = field(default_factory=dict)
    """Prefixes without a solution of this length, with the nodes that they took."""
    from_goal: bool | None = False
    """Whether prefixes lead from the goal toward the board. None until the ends are compared."""
    search: int | None = _native.SEARCH_VERSION
    """The version of the search whose subtrees these are."""

    @classmethod
    def decode(cls, state: bytes) -> Self:
        """Subtrees of another search may overlap or leave gaps, so its iteration begins again."""
        frontier = cls(**{"search": None} | json.loads(state))
        if frontier.search != _native.SEARCH_VERSION:
            frontier.open, frontier.searched = {"": frontier.expected_nodes()}, {}
            frontier.search = _native.SEARCH_VERSION
        return frontier

    def encode(self) -> bytes:
        return json.dumps(asdict(self), separators=(",", ":")).encode()

    def expected_nodes(self) -> int:
        return sum(self.open.values()) + sum(self.searched.values())

    def task_nodes(self, threads: int) -> int:
        even_share = self.expected_nodes() // (_TASKS_PER_THREAD * threads)
        return min(max(even_share, _LEAST_TASK_NODES), _MOST_TASK_NODES)

    def split(self, tree: _native.Share, prefix: str, expected: int, most: int) -> list[str]:
        """Replaces an open prefix by longer ones that are each expected to take `most` nodes."""
        parts, stack = {}, [(prefix, expected)]
        while stack:
            part, nodes = stack.pop()
            longer = tree.split(part, self.lower_bound) if nodes > most else []
            stack += [(each, nodes // len(longer)) for each in longer]
            if not longer:
                parts[part] = nodes
        # The new ones go in first, so that an interruption leaves no hole.
        self.open.update(parts)
        if prefix not in parts:
            self.open.pop(prefix, None)
        return list(parts)

    def close(self, prefix: str, nodes: int) -> None:
        self.searched[prefix] = nodes
        self.open.pop(prefix, None)

    def next(self, stride: int) -> "Frontier":
        """The next iteration, whose subtrees are sized by what they took in this one."""
        nodes = sum(self.searched.values())
        growth = _native.growth(nodes, self.last_nodes)
        expected = {prefix: int(spent * growth) for prefix, spent in self.searched.items()}
        bound = self.lower_bound + stride
        return Frontier(self.best, bound, self.nodes, nodes, expected, {}, self.from_goal)
