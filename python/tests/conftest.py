from collections import deque
from contextlib import contextmanager

import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("tables")
        patch.setenv("TAQUIN_CACHE_DIR", str(folder))
        yield folder


@pytest.fixture(scope="session")
def local_cluster(own_cache):
    """Starts a cluster, and gives a client that is not the default one."""

    @contextmanager
    def start(workers, threads=1, **options):
        options |= {"n_workers": workers, "threads_per_worker": threads}
        with (
            LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **options) as dask,
            Client(dask, set_as_default=False) as client,
        ):
            yield client

    return start


def slid(tiles, cols, letter):
    """The tiles after one slides that way, or None."""
    row, col = divmod(tiles.index(0), cols)
    down, right = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}[letter]
    if not (0 <= row + down < len(tiles) // cols and 0 <= col + right < cols):
        return None
    after, source = list(tiles), (row + down) * cols + col + right
    after[row * cols + col], after[source] = after[source], 0
    return tuple(after)


@pytest.fixture(scope="session")
def slide():
    return slid


@pytest.fixture(scope="session")
def truth():
    """The distance of every solvable 2x3 board, by breadth-first search."""
    known = {(1, 2, 3, 4, 5, 0): 0}
    queue = deque(known)
    while queue:
        tiles = queue.popleft()
        for after in (slid(tiles, 3, letter) for letter in "UDLR"):
            if after and after not in known:
                known[after] = known[tiles] + 1
                queue.append(after)
    return known
