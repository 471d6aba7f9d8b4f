"""Images, where a board or a goal may stand."""

from os import PathLike
from pathlib import Path

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Of PNG, JPEG and WebP. Each repeats a byte, so no list of different tiles begins like one.
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"RIFF")


def image_in(value: object) -> bytes | None:
    """The file that `value` holds or names, if it is an image."""
    if isinstance(value, PathLike | str) and str(value).lower().endswith(_SUFFIXES):
        return Path(value).read_bytes()
    if isinstance(value, PathLike):
        value = Path(value).read_bytes()
    if isinstance(value, bytes | bytearray) and value.startswith(_SIGNATURES):
        return bytes(value)
    return None
