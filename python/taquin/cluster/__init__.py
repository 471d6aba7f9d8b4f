"""Work that outgrows one machine, on a `dask.distributed.Client` that you supply.

Every worker needs the same version of `taquin`. Each of its threads searches on one core.
"""

try:
    import distributed as _  # noqa: F401
except ImportError as error:
    raise ImportError("taquin.cluster needs Dask: pip install distributed") from error

from ._checkpoint import CheckpointError
from ._labelling import distances
from ._proof import solve

__all__ = ["CheckpointError", "distances", "solve"]
