"""Fails if the public Rust API or the help text differs from its record in .ci/surface/.

A release promises that neither breaks. After an intended addition, run this with --update.
It reads what `cargo doc --package taquin --no-deps` and `cargo build` wrote.
"""

import difflib
import html
import os
import re
import subprocess
import sys
from pathlib import Path

RECORDS = Path(__file__).parent / "surface"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parent.parent / "target"))
DECLARATION = re.compile(
    r'<pre class="rust item-decl">(.*?)</pre>|<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL
)
# Which of these exist, and what they bring, changes with the compiler.
COMPILER_TRAITS = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq) for ")


def plain(markup: str) -> str:
    text = re.sub(r"<summary.*?</summary>|<[^>]*>", "", markup.replace("<div", " <div"))
    return " ".join(html.unescape(text).split())


def declarations(page: str) -> list[str]:
    """The item, its own methods, and the traits that it implements, without their methods."""
    page = page.partition('id="blanket-implementations"')[0]
    own, *traits = re.split(r'id="(?:trait|synthetic)-implementations"', page)
    lines = [plain("".join(groups)) for groups in DECLARATION.findall(own)]
    implemented = (plain("".join(groups)) for groups in DECLARATION.findall("".join(traits)))
    lines = [line for line in lines if not line.startswith("impl")]
    lines += [line for line in implemented if line.startswith("impl")]
    return lines[:1] + sorted(f"    {x}" for x in lines[1:] if not COMPILER_TRAITS.search(x))


def rust_api() -> str:
    folder = TARGET / "doc" / "taquin"
    pages = sorted(re.findall(r'<li><a href="([^"#]+)"', (folder / "all.html").read_text("utf-8")))
    lines = [line for page in pages for line in declarations((folder / page).read_text("utf-8"))]
    return "\n".join(lines) + "\n"


def help_text(*command: str) -> str:
    """Of a command and of all below it."""
    text = subprocess.run(
        [TARGET / "debug" / "taquin", *command, "--help"],
        env=os.environ | {"COLUMNS": "100", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    below = [name for name in re.findall(r"^  (\w+)", listed, re.MULTILINE) if name != "help"]
    text = re.sub(r" +$", "", text, flags=re.MULTILINE)
    heading = " ".join(["$ taquin", *command, "--help"])
    return f"{heading}\n{text}\n" + "".join(help_text(*command, name) for name in below)


def main() -> None:
    changes: list[str] = []
    for name, text in {"rust.txt": rust_api(), "help.txt": help_text()}.items():
        if sys.argv[1:] == ["--update"]:
            (RECORDS / name).write_text(text, "utf-8")
        recorded = (RECORDS / name).read_text("utf-8")
        changes += difflib.unified_diff(recorded.splitlines(True), text.splitlines(True), name)
    if changes:
        sys.exit("".join(changes) + "If this is intended, run: python3 .ci/surface.py --update")


if __name__ == "__main__":
    main()
