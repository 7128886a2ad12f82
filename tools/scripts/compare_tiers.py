#!/usr/bin/env python3
"""Compares Hunch's tiers and detectors with one another, and with HotSpot. docs/performance.md has the method.

The first column is the peer's time. Each other column is a time divided by it.
"""

import argparse
import json
import shlex
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import bench
import real_programs
import toolchain
from toolchain import Command, Failure

REAL_PROGRAMS = ("clojure", "h2", "javac", "jython", "rhino", "xz")
TIERS = {f"tier {level}": [f"-XX:TieredStopAtLevel={level}"] for level in (1, 2, 3)}
DETECTORS = {name: [f"-XX:HotSpotDetection={name}"] for name in ("counters", "sampling", "traces")}
SUITES = ("baseline", "detectors", "programs", "compiles")

Columns = dict[str, Command]


def print_row(name: str, cells: list[str]) -> None:
    print(f"{name:<20}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def tabulate(title: str, rows: list[str], columns: Columns, runs: int, measure: Callable[[str, str], float]) -> None:
    """`measure` takes a row and a column, and gives milliseconds."""
    labels = list(columns)
    print(f"\n{title}")
    print_row("", labels)
    table = []
    for row in rows:
        times: dict[str, list[float]] = {label: [] for label in labels}
        for run in range(runs):
            for label in labels if run % 2 == 0 else reversed(labels):
                times[label].append(measure(row, label))
        peer, *others = (statistics.median(times[label]) for label in labels)
        table.append([time / peer for time in others])
        print_row(row, [f"{peer:.1f} ms", *(f"{ratio:.2f}" for ratio in table[-1])])
    print_row("geometric mean", ["", *(f"{statistics.geometric_mean(column):.2f}" for column in zip(*table))])


class Comparer:
    def __init__(self, hunch: Path, options: list[str], work: Path, filters: list[str], runs: int) -> None:
        self.hunch: list[str | Path] = [hunch, "run", *options]
        self.work = work
        self.filters = [word.lower() for word in filters]
        self.runs = runs
        self.runner = real_programs.Runner(hunch, work / "programs", [], bench.TIMEOUT_SECONDS)

    def chosen(self, names: list[str]) -> list[str]:
        return [name for name in names if not self.filters or any(word in name.lower() for word in self.filters)]

    def columns(self, java_options: list[str], variants: dict[str, list[str]]) -> Columns:
        peer: Columns = {"java": [toolchain.jdk_tool("java"), *java_options]}
        return peer | {label: [*self.hunch, *options] for label, options in variants.items()}

    def steady_state(self, title: str, columns: Columns, harness_arguments: list[str]) -> None:
        classes = self.work / "classes"
        toolchain.compile_java(sorted(bench.BENCHMARKS.glob("*.java")), classes)

        def measure(name: str, label: str) -> float:
            command: Command = [*columns[label], "-cp", classes, name, *harness_arguments]
            iterations = bench.iterations_in(toolchain.run_checked(command, bench.TIMEOUT_SECONDS).stdout)
            return statistics.median(iterations[len(iterations) // 2 :])

        tabulate(title, self.chosen(bench.benchmark_names()), columns, self.runs, measure)

    def baseline(self) -> None:
        columns = self.columns(TIERS["tier 1"], TIERS | {"-Xint": ["-Xint"]})
        self.steady_state("Steady state, against java -XX:TieredStopAtLevel=1", columns, ["6", "800", "1"])

    def detectors(self) -> None:
        self.steady_state("Steady state, against java", self.columns([], DETECTORS), ["12", "2500"])

    def prepare_programs(self) -> dict[str, real_programs.Run]:
        return {name: self.runner.run_on_hotspot(real_programs.PROGRAMS / name) for name in self.chosen([*REAL_PROGRAMS])}

    def programs(self, variants: dict[str, list[str]]) -> None:
        expected = self.prepare_programs()
        columns = self.columns([], variants)

        def measure(name: str, label: str) -> float:
            run = self.runner.run(real_programs.PROGRAMS / name, label, columns[label])
            real_programs.check_output(expected[name], run)
            return run.seconds * 1e3

        tabulate("From start to exit, against java", list(expected), columns, self.runs, measure)

    def compiles(self) -> None:
        print("\nCompilations in a default run")
        print_row("", ["baseline", "median", "tier 4", "median"])
        for name, expected in self.prepare_programs().items():
            run = self.runner.run(real_programs.PROGRAMS / name, "logged", [*self.hunch, "-XX:EventLog=events.jsonl"])
            real_programs.check_output(expected, run)
            events = map(json.loads, (run.folder / "events.jsonl").read_text().splitlines())
            compiles = [event for event in events if event.get("event") == "compile"]
            baseline = [event["ms"] * 1e3 for event in compiles if event["tier"] < 4]
            optimized = [event["ms"] for event in compiles if event["tier"] == 4]
            cells = [str(len(baseline)), f"{statistics.median(baseline):.0f} µs"]
            print_row(name, [*cells, str(len(optimized)), f"{statistics.median(optimized):.0f} ms"])


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev tiers", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("filters", nargs="*", metavar="NAME", help="only the rows whose names contain NAME")
    parser.add_argument("--runs", type=int, default=3, help="processes for each cell (default: %(default)s)")
    parser.add_argument("--options", default="", help="further options for Hunch, as in --options='-XX:-Inline'")
    parser.add_argument("--column", action="append", metavar="LABEL=OPTIONS", help="for `programs`: your own columns")
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    parser.add_argument("--work", type=Path, default=toolchain.ROOT / "build/tiers", help="where runs happen")
    arguments = parser.parse_intermixed_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    options = shlex.split(arguments.options)
    comparer = Comparer(arguments.hunch.resolve(), options, arguments.work.resolve(), arguments.filters, arguments.runs)
    if not comparer.chosen(bench.benchmark_names() if arguments.suite in SUITES[:2] else [*REAL_PROGRAMS]):
        parser.error(f"no row of this suite matches {', '.join(arguments.filters)}")
    own = {label: shlex.split(rest) for label, _, rest in (column.partition("=") for column in arguments.column or [])}
    try:
        if arguments.suite == "programs":
            comparer.programs(own or DETECTORS | {"tier 1": TIERS["tier 1"]})
        else:
            getattr(comparer, arguments.suite)()
    except (Failure, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
