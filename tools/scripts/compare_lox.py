#!/usr/bin/env python3
"""Times the programs of benchmarks/lox, from start to exit, in Lox on Hunch, in lua5.4 and in luajit.

The three take turns, and each figure is a median. A program whose output differs between them is an error.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import toolchain

FOLDER = toolchain.ROOT / "benchmarks/lox"
PEERS = ("lua5.4", "luajit")
TIMEOUT_SECONDS = 300


def measure(name: str, lox: Path, runs: int) -> list[float]:
    """The seconds that Lox takes, and then each peer."""
    commands: list[toolchain.Command] = [[lox, FOLDER / f"{name}.lox"]]
    commands += [[peer, FOLDER / f"{name}.lua"] for peer in PEERS]
    times: list[list[float]] = [[] for _ in commands]
    outputs = set()
    for _ in range(runs):
        for command, samples in zip(commands, times):
            start = time.perf_counter()
            outputs.add(toolchain.run_checked(command, TIMEOUT_SECONDS).stdout)
            samples.append(time.perf_counter() - start)
    if len(outputs) != 1:
        raise toolchain.Failure(f"{name}: the outputs differ: {sorted(outputs)}")
    return [statistics.median(samples) for samples in times]


def main() -> None:
    known = sorted(path.stem for path in FOLDER.glob("*.lox"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=known, help=f"some of: {', '.join(known)}")
    parser.add_argument("--lox", type=Path, default=toolchain.ROOT / "build/bin/lox")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    print("| Program | Lox (s) | lua5.4 (s) | luajit (s) | Lox / lua5.4 | Lox / luajit |")
    print("| --- | --- | --- | --- | --- | --- |")
    ratios = []
    for name in options.names:
        lox, lua, luajit = measure(name, options.lox, options.runs)
        ratios.append((lox / lua, lox / luajit))
        print(f"| {name} | {lox:.2f} | {lua:.2f} | {luajit:.2f} | {lox / lua:.2f} | {lox / luajit:.2f} |", flush=True)
    to_lua, to_luajit = (statistics.geometric_mean(column) for column in zip(*ratios))
    print(f"| geometric mean | | | | {to_lua:.2f} | {to_luajit:.2f} |")


if __name__ == "__main__":
    try:
        main()
    except toolchain.Failure as failure:
        sys.exit(f"compare_lox.py: {failure}")
