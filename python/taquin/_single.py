"""Questions about one board."""

from ._options import (
    Board,
    Crop,
    ExactMethod,
    GoalTest,
    Heuristic,
    Label,
    Memory,
    Method,
    Metric,
    Notation,
    Size,
    Time,
    read,
    request,
)
from ._solution import Solution, solution


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    metric: Metric = "single",
    notation: Notation = "tile",
    optimal: bool = False,
    time_limit: Time | None = None,
    method: Method = "auto",
    heuristic: Heuristic = "auto",
    width: int | None = None,
    weight: float | None = None,
    order: str | None = None,
    goal_test: GoalTest | None = None,
    node_limit: int | None = None,
    trace: int | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> Solution:
    """Finds a solution, and stops once it is proven shortest or at the time limit.

    Args:
        board: Rows, a flat list, an array, text in any format that the command reads, or a
            screenshot or photo: the path or the bytes of a PNG, JPEG or WebP file. A wall is -2,
            or "=" in text.
        goal: "last" (1 2 ... 0), "first" (0 1 2 ...), "snail", "rows", "fringe", a board, or
            "next" if the goal follows the board in its text. The default is the goal that the
            text gives, else "last". Several blanks need a goal, if only "last".
            In a goal, "?" is any tile, and tiles may repeat if the board's do.
            For a picture puzzle, it may be an image of the finished picture.
        size: The shape of flat lists that are not square, or of an image: (rows, cols) or "2x3".
        crop: Where the board is in an image: (left, top, width, height) in pixels.
        as_read: Take an image's reading as it stands, where doubt would raise `DoubtError`.
        blank: Which label is the blank, such as -1 or "X", where the board also has a 0.
        column: In a table or a JSON object, the column that holds the board.
        goal_column: The one that holds its goal.
        metric: Count each tile moved ("single") or each slide of a run of tiles ("multi").
        notation: "tile" (DLDLUU, the way each tile slides), "compact" (DLDLU2), "blank"
            (URURDD) or "numbers" (7 4 5 2 3 6).
        optimal: Go on until the proof, with no default time limit.
        time_limit: Seconds, or text such as "200ms". The default is 2 seconds.
        method: "human" solves as people are taught, in `stages`. The others are for study.
        heuristic: Forces the lower bound that guides "ida", "astar" or "greedy".
        width: Makes the beam method run once, with the same moves each time.
        weight: Makes "astar" rank boards by g + weight * h.
        order: In which a textbook search tries moves, such as "ULRD", in the notation's letters.
        goal_test: Whether it tests a board for the goal as that is "generated" or "expanded".
        node_limit: Ends it after generating so many boards, with no default time limit.
        trace: Keeps so many of a textbook search's first expansions.
        threads: The default is all cores.
        memory: Bytes, or text such as "512M". The default is a quarter of the machine's, at
            most 4 GiB.

    Raises:
        ValueError: The board or an option is bad.
        UnsolvableError: No moves lead to the goal.
        LimitError: A forced method found nothing within the limits.
    """
    asked = request(**locals())
    job = read(asked)
    return solution(asked, job, job.solve(None))


def distance(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    metric: Metric = "single",
    time_limit: Time | None = None,
    method: ExactMethod = "auto",
    heuristic: Heuristic = "auto",
    order: str | None = None,
    goal_test: GoalTest | None = None,
    node_limit: int | None = None,
    notation: Notation = "tile",
    threads: int | None = None,
    memory: Memory | None = None,
) -> int:
    """Returns the least number of moves, or -1 if the board is unsolvable.

    The arguments are those of `solve`, but there is no default time limit.

    Raises:
        ValueError: The board or an option is bad.
        LimitError: A limit came before the proof.
    """
    return read(request(**locals())).distance()


def shortest_solutions(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    metric: Metric = "single",
    notation: Notation = "tile",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: Memory | None = None,
) -> list[Solution]:
    """Returns every shortest solution, sorted by `moves`.

    The arguments and exceptions are those of `solve`, but there is no default time limit.
    """
    asked = request(**locals())
    job = read(asked)
    solutions = (solution(asked, job, found) for found in job.shortest_solutions())
    return sorted(solutions, key=lambda each: each.moves)


def is_solvable(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    crop: Crop | None = None,
    as_read: bool = False,
    blank: Label | None = None,
    column: str | None = None,
    goal_column: str | None = None,
) -> bool:
    """Tells at once whether some moves lead to the goal. The arguments are those of `solve`."""
    return read(request(**locals())).is_solvable()
