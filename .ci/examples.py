"""Runs the examples of the user docs, and checks the results that their comments give.

Usage: examples.py sh|python|js

It uses what .ci/run built: the command, the installed Python package, or web/build. Rust's example
is a doctest.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "web/package/README.md"]
SCREENSHOT = ROOT / "docs" / "screenshot.png"
# The files that the examples name. An image is told by its bytes.
IMAGES = ["screenshot.png", "pieces.jpg", "finished.jpg", "photo.jpg"]
TEXTS = {
    "board.txt": "1 5 2\n7 4 3\n0 8 6\n",
    "moves.txt": "DLDLUU\n",
    "levels.csv": "name,board\nfirst,1 2/0 3\n",
    "answers.jsonl": '{"puzzle": "1 2/0 3", "reply": "L"}\n',
    "SLIDYSIM-LINK": "#v=2&board=1-5-2/7-4-3/0-8-6&moves=DLDLUU\n",
}
# These need a terminal or minutes, so only their options are checked.
NOT_RUN = re.compile(r"taquin (play|tables build)|--time-limit 10s")


def blocks(language: str) -> list[str]:
    fence = re.compile(f"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = [block for page in PAGES for block in fence.findall(page.read_text("utf-8"))]
    assert found, f"the docs have no {language} example"
    return found


def run_commands() -> None:
    built = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug"
    os.environ["PATH"] = f"{built}{os.pathsep}{os.environ['PATH']}"
    for line in "".join(blocks("sh")).splitlines():
        command, _, comment = line.partition(" # ")
        if command.startswith("taquin "):
            command += " --help" if NOT_RUN.search(command) else ""
            shell = ["bash", "-o", "pipefail", "-c", command]
            ran = subprocess.run(shell, capture_output=True, text=True, check=False)
            assert ran.returncode == 0, f"{line}\n{ran.stderr}"
            assert not comment.isdigit() or ran.stdout == f"{comment}\n", f"{line}\n{ran.stdout}"


def stated(comment: str) -> list[object]:
    """The value that a comment begins with, if it does."""
    for text in (comment, *re.findall(r"^(.*?)(?:;|, [a-z])", comment)):
        try:
            value = ast.literal_eval(text)
        except (ValueError, SyntaxError):
            continue
        return [list(value) if isinstance(value, tuple) else value]
    return []


def run_python() -> None:
    names: dict[str, object] = {"__name__": "__main__"}
    for block in blocks("python"):
        for statement in ast.parse(block).body:
            if isinstance(statement, ast.Expr):
                line = block.splitlines()[statement.lineno - 1]
                value = eval(ast.unparse(statement), names)
                value = value.tolist() if hasattr(value, "tolist") else value
                assert stated(line.partition(" # ")[2]) in ([], [value]), f"{line}\n{value}"
            else:
                exec(ast.unparse(statement), names)


def run_javascript() -> None:
    given = f"""import {{ openAsBlob }} from "node:fs";
        const file = await openAsBlob({str(SCREENSHOT)!r}), finishedPicture = file;"""
    for block in blocks("js"):
        node = ["node", "--input-type=module", "--eval", given + block]
        subprocess.run(node, cwd=ROOT / "web" / "package", check=True)


RUNNERS: dict[str, Callable[[], None]] = {
    "sh": run_commands,
    "python": run_python,
    "js": run_javascript,
}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in RUNNERS:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["TAQUIN_CACHE_DIR"] = str(Path(folder) / "tables")
        for name in IMAGES:
            shutil.copy(SCREENSHOT, name)
        for name, text in TEXTS.items():
            Path(name).write_text(text, "utf-8")
        RUNNERS[sys.argv[1]]()
