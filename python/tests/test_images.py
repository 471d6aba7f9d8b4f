"""Images as boards and goals."""

from pathlib import Path

import pytest

import taquin

SCREENSHOT = Path(__file__).parents[2] / "docs" / "screenshot.png"
SHOWN = [[5, 1, 7, 3], [9, 2, 11, 4], [13, 6, 15, 8], [0, 10, 14, 12]]


@pytest.mark.parametrize("image", [SCREENSHOT, str(SCREENSHOT), SCREENSHOT.read_bytes()], ids=type)
def test_an_image_is_solved_as_its_board(image, caplog):
    solution = taquin.solve(image)
    assert (solution.board, solution.length) == (SHOWN, taquin.distance(SHOWN))
    assert "5 1 7 3/9 2 11 4" in caplog.text
    assert taquin.check(image, solution.moves).status == "optimal"
    assert taquin.hint(image).length == solution.length


def test_an_image_has_doubtful_cells_a_crop_and_a_goal():
    assert taquin.inspect(SCREENSHOT, crop=(10, 95, 280, 280)).doubtful == []
    assert taquin.inspect(SHOWN).doubtful is None
    assert taquin.distance(SHOWN, goal=SCREENSHOT) == 0
    assert taquin.distance(SCREENSHOT, goal=SCREENSHOT) == 0
    assert taquin.distance(SCREENSHOT, goal=SHOWN) == 0


@pytest.mark.parametrize(
    ("board", "crop", "cause"),
    [
        (SCREENSHOT, (0, 0, 300, 90), r"no board was found in the image: give its size"),
        (SCREENSHOT, (0, 0, 300), "crop: write four"),
        (SHOWN, (0, 0, 300, 90), "crop: the board is not an image"),
        (SCREENSHOT.read_bytes()[:2000], None, "cannot be decoded"),
    ],
    ids=range(4),
)
def test_a_bad_image_is_refused(board, crop, cause):
    with pytest.raises(ValueError, match=cause):
        taquin.solve(board, crop=crop)


def test_a_missing_file_is_named():
    with pytest.raises(FileNotFoundError, match=r"nothing\.png"):
        taquin.solve("nothing.png")


def test_an_image_is_told_by_its_bytes(tmp_path):
    renamed, heic = tmp_path / "shot.jfif", tmp_path / "photo.heic"
    renamed.write_bytes(SCREENSHOT.read_bytes())
    heic.write_bytes(b"\0\0\0\x18ftypheic" + bytes(10_000))
    assert taquin.inspect(str(renamed)).board == taquin.inspect(renamed).board == SHOWN
    for image in (heic, str(heic), heic.read_bytes()):
        with pytest.raises(ValueError, match=r"HEIC.*save it as PNG"):
            taquin.solve(image)


def test_doubt_raises_an_error_that_carries_the_reading():
    covered = Path(__file__).parent / "covered.png"
    with pytest.raises(taquin.DoubtError, match="as_read=True") as raised:
        taquin.distance(covered)
    assert (2, 1) in raised.value.doubtful
    assert taquin.inspect(covered).doubtful == raised.value.doubtful
    assert taquin.distance(covered, as_read=True) == taquin.distance(raised.value.board)
