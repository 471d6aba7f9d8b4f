"""Proves hard boards on two threads, and keeps each result, so that the run can be split.

    python python/benches/proofs.py KF results.tsv --taquin target/release/taquin

KF has the columns board, optimal, id and published_nodes. Run `taquin tables build 5` first.
"""

import argparse
import csv
import json
import os
import subprocess
from pathlib import Path


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def processor_seconds() -> float:
    """Unlike the time that passes, it holds on a busy machine."""
    times = os.times()
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--taquin", default="taquin", help="the command to measure")
    arguments = parser.parse_args()
    if not arguments.results.exists():
        arguments.results.write_text("number\tmoves\tprocessor_seconds\tnodes\n", "utf-8")
    done = {row["number"] for row in rows(arguments.results)}
    left = [row for row in rows(arguments.boards) if row["id"] not in done]
    for row in sorted(left, key=lambda row: int(row["published_nodes"])):
        options = ["--optimal", "--threads", "2", "--format", "json"]
        start = processor_seconds()
        output = subprocess.check_output([arguments.taquin, "solve", row["board"], *options])
        seconds, answer = processor_seconds() - start, json.loads(output)
        if answer["length"] != int(row["optimal"]):
            raise SystemExit(f"board {row['id']}: {answer['length']} moves, not {row['optimal']}")
        with arguments.results.open("a", encoding="utf-8") as results:
            results.write(f"{row['id']}\t{answer['length']}\t{seconds:.1f}\t{answer['nodes']}\n")
    total = sum(float(row["processor_seconds"]) for row in rows(arguments.results))
    print(f"all are proven, in {total:,.0f} processor seconds")


if __name__ == "__main__":
    main()
