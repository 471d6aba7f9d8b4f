"""Fails if what programs rely on differs from its record in .ci/surface/.

Usage: surface.py [--update] rust|python|web ...

A release promises that none of it breaks. After an intended addition, run this with --update.
It reads what .ci/run built: `cargo doc` and `cargo build`, the installed package, and web/build.
"""

import difflib
import html
import importlib
import inspect
import json
import os
import re
import subprocess
import sys
import typing
from collections.abc import Callable
from pathlib import Path

RECORDS = Path(__file__).parent / "surface"
ROOT = Path(__file__).parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
DECLARATION = re.compile(
    r'<pre class="rust item-decl">(.*?)</pre>|<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL
)
# Which of these exist, and what they bring, changes with the compiler.
COMPILER_TRAITS = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq) for ")


# One run for each kind of JSON object.
JSON_RUNS = [
    ["solve", "1 2/0 3"],
    ["solve", "2 1/0 3"],
    ["solve", "1 1/0 3"],
    ["solve", "--random", "6", "--seed", "1", "--method", "ida", "--time-limit", "0"],
    ["check", "1 2/0 3", "--moves", "L"],
    ["check", "1 2/0 3", "--moves", "DUL", "--shorten"],
    ["check", "1 2/0 3", "--moves", "D"],
    ["check", "1 2/0 3", "--moves", "R"],
    ["check", "1 2/0 3", "--moves", "DUL", "--phases"],
    ["solve", "1 2/0 3", "--goal", "1 2/3 ?", "--method", "human"],
    ["solve", "1 2/0 3", "--method", "astar", "--trace", "1"],
    ["inspect", "1 2/0 3"],
    ["inspect", str(ROOT / "docs" / "screenshot.png")],
    ["compare", "1 2/0 3"],
    ["generate", "3", "--distance", "2..4"],
]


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


def taquin(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [TARGET / "debug" / "taquin", *arguments],
        env=os.environ | {"COLUMNS": "100", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def help_text(*command: str) -> str:
    """Of a command and of all below it."""
    text = taquin(*command, "--help").stdout
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    below = [name for name in re.findall(r"^  (\w+)", listed, re.MULTILINE) if name != "help"]
    text = re.sub(r" +$", "", text, flags=re.MULTILINE)
    heading = " ".join(["$ taquin", *command, "--help"])
    return f"{heading}\n{text}\n" + "".join(help_text(*command, name) for name in below)


def shape(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {shape(value[name])}" for name in sorted(value)) + "}"
    if isinstance(value, list):
        return f"[{shape(value[0]) if value else ''}]"
    return type(value).__name__


def json_fields() -> str:
    lines = []
    for arguments in JSON_RUNS:
        ran = taquin(*arguments, "--format", "json")
        answer = json.loads(ran.stdout.splitlines()[0])
        status = answer.get("status", "answer")
        lines.append(f"{arguments[0]} {status}, exit {ran.returncode}: {shape(answer)}\n")
    return "".join(lines)


def signature(name: str, function: Callable[..., object]) -> list[str]:
    """Array types are left out, since their spelling changes with NumPy."""

    def choices(annotation: object) -> str:
        is_literal = typing.get_origin(annotation) is typing.Literal
        return f" of {list(typing.get_args(annotation))}" if is_literal else ""

    return [f"{name}()"] + [
        f"    {each.replace(annotation=each.empty)}, {each.kind.description}"
        + choices(each.annotation)
        for each in inspect.signature(function).parameters.values()
        if not each.name.startswith("_")
    ]


def python_api() -> str:
    lines = []
    for module in map(importlib.import_module, ["taquin", "taquin.cluster"]):
        for name in sorted(module.__all__):
            item, name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(item):
                members = {*vars(item), *inspect.get_annotations(item)}
                lines.append(f"class {name}({', '.join(base.__name__ for base in item.__bases__)})")
                lines += [f"    .{each}" for each in sorted(members) if not each.startswith("_")]
                lines += signature(name, item) if "__init__" in vars(item) else []
            else:
                lines += signature(name, item) if callable(item) else [f"{name} = {item!r}"]
    return "\n".join(lines) + "\n"


def javascript_api() -> str:
    package = ROOT / "web" / "package"
    manifest = json.loads((package / "package.json").read_text("utf-8"))
    declared = "".join(
        (package / "dist" / name).read_text("utf-8") for name in ["types.d.ts", "index.d.ts"]
    )
    bare = re.sub(r" */\*\*.*?\*/\n", "", declared, flags=re.DOTALL)
    return f"exports: {json.dumps(manifest['exports'])}\n{bare}"


PARTS: dict[str, dict[str, Callable[[], str]]] = {
    "rust": {"rust.txt": rust_api, "help.txt": help_text, "json.txt": json_fields},
    "python": {"python.txt": python_api},
    "web": {"javascript.txt": javascript_api},
}


def main() -> None:
    parts = [part for part in sys.argv[1:] if part != "--update"]
    if not parts or not set(parts) <= set(PARTS):
        sys.exit(__doc__)
    changes: list[str] = []
    for name, describe in (record for part in parts for record in PARTS[part].items()):
        text = describe()
        if "--update" in sys.argv:
            (RECORDS / name).write_text(text, "utf-8")
        recorded = (RECORDS / name).read_text("utf-8")
        changes += difflib.unified_diff(recorded.splitlines(True), text.splitlines(True), name)
    if changes:
        sys.exit("".join(changes) + "If this is intended, run .ci/surface.py again with --update")


if __name__ == "__main__":
    main()
