"""Boards as people hold them, and as the native module takes them.

pandas, Arrow and their like all give their columns to NumPy, so none of them is imported.
"""

from collections.abc import Hashable, Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import MOST_SHAPED_CELLS, WALL, Tiles, with_walls
from ._options import Board, Label, Request, Size, request

Boards: TypeAlias = ArrayLike | Sequence[str] | Sequence[ArrayLike]
# Boards of one shape in an array, or else an entry for each.
Column: TypeAlias = Tiles | list[str] | list[Tiles]
# Rows, or None for flat lists; columns; and the tiles.
Stack: TypeAlias = tuple[int | None, int, bytes]
PackedColumn: TypeAlias = list[str] | tuple[int, Stack] | tuple[list[Stack], bytes]
# The boards, their goals, and the first board's index among all.
Packed: TypeAlias = tuple[PackedColumn, PackedColumn | None, int]

_SHAPES = "the shape (N, rows, cols) or (N, cells), or be text or an array for each"


def is_missing(entry: object) -> bool:
    """None, NaN, or the NA of pandas."""
    return entry is None or (not isinstance(entry, Sized) and str(entry) in ("nan", "<NA>"))


def entries(values: object) -> NDArray[Any] | list[Any]:
    """An array of numbers, or else a list."""
    if isinstance(values, list | tuple):
        return values if isinstance(values, list) else list(values)
    array = np.asarray(values)
    if array.dtype.kind not in "OTU" or array.ndim == 0:
        return array
    # A table with one column is that column.
    listed: list[Any] = (array[:, 0] if array.shape[1:] == (1,) else array).tolist()
    return listed


def _one_board(entry: object, name: str) -> Tiles:
    if is_missing(entry):
        raise ValueError(f"{name} is missing")
    try:
        tiles = np.asarray(entries(entry))
    except ValueError as error:
        raise ValueError(f"{name}: its rows differ in length") from error
    if tiles.dtype.kind not in "iu":
        raise TypeError(f"{name}: tiles must be integers, not {tiles.dtype}")
    if tiles.ndim not in (1, 2):
        raise ValueError(f"{name} must be rows or a flat list, not of the shape {tiles.shape}")
    return tiles


def _column(values: object, noun: str) -> Column:
    """Checks the shape and the type, without copying an array."""
    given = entries(values)
    if isinstance(given, list):
        if not given or isinstance(given[0], str):
            return given
        try:
            array = np.asarray(given)
        except ValueError:
            array = None
        if array is None or array.dtype.kind not in "iu":
            return [_one_board(entry, f"{noun} {index}") for index, entry in enumerate(given)]
        given = array
    if given.ndim not in (2, 3):
        raise ValueError(f"{noun}s must have {_SHAPES}, not the shape {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"{noun}s must be integers, not {given.dtype}")
    return given


@dataclass(frozen=True)
class Batch:
    """Boards, with a goal for each or none, and the request's part that says how to read them."""

    boards: Column
    goals: Column | None
    reading: Request

    @classmethod
    def of(
        cls,
        boards: Boards,
        goal: Board | None,
        goals: Boards | None,
        size: Size | None,
        blank: Label | None,
    ) -> Self:
        if goal is not None and goals is not None:
            raise ValueError("give goal= for all boards or goals= for each, not both")
        if isinstance(goal, np.ndarray) and goal.ndim > 2 and len(goal) > 1:
            raise ValueError("goal: this is several boards; give one for each board as goals=")
        own = None if goals is None else _column(goals, "goal")
        batch = cls(_column(boards, "board"), own, request(goal=goal, size=size, blank=blank))
        if own is not None and len(own) != len(batch):
            raise ValueError(f"there are {len(batch)} boards, but {len(own)} goals")
        return batch

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> Self:
        def part(column: Any) -> Any:
            if isinstance(rows, slice) or isinstance(column, np.ndarray):
                return column[rows]
            return [column[row] for row in rows.tolist()]

        goals = None if self.goals is None else part(self.goals)
        return type(self)(part(self.boards), goals, self.reading)

    def keys(self) -> Iterable[Hashable]:
        """Equal for rows that state a puzzle in the same way."""

        def of(column: Column) -> Iterable[Hashable]:
            return (
                entry if isinstance(entry, str) else (entry.shape, entry.dtype, entry.tobytes())
                for entry in column
            )

        boards = of(self.boards)
        return boards if self.goals is None else zip(boards, of(self.goals), strict=True)

    @property
    def may_have_several_blanks(self) -> bool:
        """They need a goal, which text may bring along."""
        return self.goals is not None or "goal" in self.reading or isinstance(self.boards, list)

    @property
    def blank(self) -> int:
        """What stands for the blank in an array that has no 0."""
        try:
            return int(self.reading.get("blank", -1))
        except ValueError:
            return -1

    def pack(self, first: int = 0) -> Packed:
        goals = None if self.goals is None else self._pack(self.goals, "goal", first)
        return self._pack(self.boards, "board", first), goals, first

    def _pack(self, column: Column, noun: str, first: int) -> PackedColumn:
        indices = range(first, first + len(column))
        if isinstance(column, np.ndarray):
            return len(column), self._stack(column, noun, indices)
        if not column or isinstance(column[0], str):
            return column  # type: ignore[return-value]
        alike: dict[tuple[int, ...], list[int]] = {}
        for row, tiles in enumerate(column):
            alike.setdefault(np.shape(tiles), []).append(row)
        stacks, places = [], np.empty((len(column), 2), "<u4")
        for number, rows in enumerate(alike.values()):
            places[rows, 0], places[rows, 1] = number, range(len(rows))
            tiles = np.array([column[row] for row in rows], np.int64)
            stacks.append(self._stack(tiles, noun, [indices[row] for row in rows]))
        return stacks, places.tobytes()

    def _stack(self, boards: Tiles, noun: str, indices: Sequence[int]) -> Stack:
        rows, cols = (None, *boards.shape[1:])[-2:]
        assert cols is not None
        if not boards.size:
            return rows, cols, b""
        axes, cells, least = tuple(range(1, boards.ndim)), boards[0].size, int(boards.min())
        if self.blank > 0 or least <= self.blank < 0:
            is_blank = boards == np.int64(self.blank)
            both = is_blank.any(axes) & (boards == 0).any(axes) if least <= 0 else np.False_
            if both.any():
                raise ValueError(
                    f"{noun} {indices[int(both.argmax())]}: there is both a 0 and {self.blank}, "
                    f"but in an array the tiles count from 1, and a wall is {WALL}"
                )
            boards = np.where(is_blank, boards.dtype.type(0), boards)
            least = int(boards.min())
        # Narrowing to 16 bits would turn some bad tiles into good ones.
        highest = 0xFFFF if cells > MOST_SHAPED_CELLS else 0x7FFF
        if least < 0 or int(boards.max()) > highest:
            is_bad = (boards < 0) | (boards > np.int64(highest))
            is_bad &= (boards != np.int64(WALL)) | (cells > MOST_SHAPED_CELLS)
            if is_bad.any():
                place = tuple(np.argwhere(is_bad)[0])
                cause = f"tile {boards[place]} is out of range (0 to {cells - 1})"
                if boards[place] == WALL:
                    cause = f"a board with walls has at most {MOST_SHAPED_CELLS} cells"
                raise ValueError(f"{noun} {indices[place[0]]}: {cause}")
        return rows, cols, boards.astype("<u2", copy=False).tobytes()

    def like_boards(
        self, tiles: NDArray[np.uint16], shapes: Iterable[tuple[int, ...]]
    ) -> NDArray[Any]:
        """`tiles` in the form of these boards. Only text needs the `shapes`."""
        if isinstance(self.boards, np.ndarray):
            return self._relabelled(with_walls(tiles.reshape(self.boards.shape)), self.boards)
        are_texts = not self.boards or isinstance(self.boards[0], str)
        shapes = list(shapes if are_texts else map(np.shape, self.boards))
        if are_texts and len(set(shapes)) <= 1:
            return with_walls(tiles.reshape(len(shapes), *(shapes or [(0, 0)])[0]))
        each, start = np.empty(len(shapes), object), 0
        for row, (shape, given) in enumerate(zip(shapes, self.boards, strict=True)):
            board = with_walls(tiles[start : start + int(np.prod(shape))].reshape(1, *shape))
            each[row] = (
                board if isinstance(given, str) else self._relabelled(board, np.array([given]))
            )[0]
            start += board.size
        return each

    def _relabelled(self, boards: Tiles, given: Tiles) -> Tiles:
        """With the blanks called what they were `given` as."""
        had_zero = (given == 0).any(tuple(range(1, given.ndim)), keepdims=True)
        if had_zero.all():
            return boards
        return np.where((boards == 0) & ~had_zero, self.blank, boards.astype(given.dtype))
