"""What the native searches return. They are plain dictionaries, which Dask can send."""

from typing import Literal, TypedDict


class Found(TypedDict):
    letters: str
    lower_bound: int
    stopped: str
    nodes: int
    seconds: float
    workings: str
    """The stages or the counts, in JSON."""


class Searched(TypedDict):
    """How the search of a branch ended. Damage voids every bound that came from tables."""

    prefix: str
    ending: Literal["solved", "exhausted", "unfinished", "damaged"]
    solution: str | None
    nodes: int
