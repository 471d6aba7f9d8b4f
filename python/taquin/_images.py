"""Images, where a board or a goal may stand."""

import os
from os import PathLike
from pathlib import Path

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Of PNG, JPEG and WebP. Each repeats a byte, so no list of different tiles begins like one.
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"RIFF")
# More bytes than this cannot be different tiles, so they are a file.
_MOST_TILES = 256


def _is_binary_file(name: str) -> bool:
    if not os.path.isfile(name):  # Path's raises for a long board
        return False
    with Path(name).open("rb") as file:
        start = file.read(_MOST_TILES)
    return start.startswith(_SIGNATURES) or b"\0" in start


def image_in(value: object) -> bytes | None:
    """The file that `value` holds or names. The image reader tells its format, or refuses it."""
    if isinstance(value, PathLike) or (
        isinstance(value, str) and (value.lower().endswith(_SUFFIXES) or _is_binary_file(value))
    ):
        return Path(value).read_bytes()
    if isinstance(value, bytes | bytearray) and (
        value.startswith(_SIGNATURES) or len(value) > _MOST_TILES
    ):
        return bytes(value)
    return None
