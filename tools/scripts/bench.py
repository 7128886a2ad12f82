#!/usr/bin/env python3
"""Times the programs in benchmarks/ on Hunch and on HotSpot, in alternation. docs/performance.md has the method.

A ratio is Hunch's time over HotSpot's, so below 1 Hunch is faster.
"""

import argparse
import json
import shlex
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import toolchain
from check_stats import Stats
from toolchain import Command, Failure

BENCHMARKS = toolchain.ROOT / "benchmarks"
SUITES = ("compiled", "interpreter", "startup")
TIMEOUT_SECONDS = 300
# A run whose last quarter beats its third quarter by this factor had not reached a steady state.
STILL_WARMING = 1.15


@dataclass(frozen=True)
class Plan:
    title: str
    options: tuple[str, ...]
    runs: int
    harness_arguments: tuple[str, ...]  # Least iterations, least milliseconds, and perhaps rounds an iteration.


def plan_for(suite: str, quick: bool, runs: int | None) -> Plan:
    runs = runs or (1 if quick else 3)
    if suite == "compiled":
        return Plan("Hunch against java, by default", (), runs, ("12", "1500") if quick else ("40", "5000"))
    return Plan("Hunch against java, with -Xint", ("-Xint",), runs, ("4", "300", "1") if quick else ("8", "1000", "1"))


@dataclass
class Samples:
    values: list[float] = field(default_factory=list)
    still_warming: bool = False

    def add_steady_half(self, iterations: list[float]) -> None:
        steady = iterations[len(iterations) // 2 :]
        self.values += steady
        if len(steady) >= 6:
            earlier, later = steady[: len(steady) // 2], steady[len(steady) // 2 :]
            self.still_warming |= statistics.median(earlier) > STILL_WARMING * statistics.median(later)

    def quartiles(self) -> list[float]:
        return statistics.quantiles(self.values, n=4, method="inclusive")


@dataclass
class Comparison:
    name: str
    unit: str = "ms"
    hunch: Samples = field(default_factory=Samples)
    java: Samples = field(default_factory=Samples)
    bailouts: int | None = None

    def of(self, vm: str) -> Samples:
        return self.hunch if vm == "hunch" else self.java

    def ratios(self) -> tuple[float, float, float]:
        """The ratio of the medians, between the lowest and highest ratios that the quartiles give."""
        hunch, java = self.hunch.quartiles(), self.java.quartiles()
        return hunch[0] / java[2], hunch[1] / java[1], hunch[2] / java[0]

    def row(self) -> str:
        hunch, java = (f"{samples.quartiles()[1]:.1f} {self.unit}" for samples in (self.hunch, self.java))
        warming = " and ".join(vm for vm in ("hunch", "java") if self.of(vm).still_warming)
        bailouts = "" if self.bailouts is None else str(self.bailouts)
        row = format_row(self.name, hunch, java, *format_ratios(*self.ratios()), bailouts)
        return f"{row}  still warming: {warming}" if warming else row


def format_row(name: str, hunch: str, java: str, ratio: str, spread: str, bailouts: str = "") -> str:
    return f"{name:<20}{hunch:>11}{java:>11}{ratio:>8}{spread:>14}{bailouts:>10}".rstrip()


def format_ratios(low: float, middle: float, high: float) -> tuple[str, str]:
    return f"{middle:.2f}", f"{low:.2f}-{high:.2f}"


def alternate(runs: int) -> Iterator[str]:
    """Each VM goes first in turn, so that a drift in the machine's speed falls on both."""
    for run in range(runs):
        yield from ("hunch", "java") if run % 2 == 0 else ("java", "hunch")


def benchmark_names() -> list[str]:
    return [path.stem for path in sorted(BENCHMARKS.glob("*.java")) if "extends Benchmark" in path.read_text()]


def iterations_in(output: str) -> list[float]:
    """In milliseconds."""
    return [int(line.split()[1]) / 1e6 for line in output.splitlines() if line.startswith("iteration_ns ")]


class Session:
    def __init__(self, hunch: Path, hunch_options: list[str], work: Path) -> None:
        self.work = work
        self.classes = work / "classes"
        self.launchers: dict[str, Command] = {
            "hunch": [hunch, "run", *hunch_options],
            "java": [toolchain.jdk_tool("java")],
        }
        toolchain.compile_java(sorted(BENCHMARKS.glob("*.java")), self.classes)

    def steady_state(self, name: str, plan: Plan) -> Comparison:
        comparison = Comparison(name)
        stats = self.work / "stats.json"
        results: set[str] = set()
        for vm in alternate(plan.runs):
            stats.unlink(missing_ok=True)
            options = [*plan.options, f"-XX:StatsFile={stats}"] if vm == "hunch" else plan.options
            command: Command = [*self.launchers[vm], *options, "-cp", self.classes, name, *plan.harness_arguments]
            output = toolchain.run_checked(command, TIMEOUT_SECONDS).stdout
            iterations = iterations_in(output)
            results.update(output.splitlines()[:1])
            if len(results) != 1 or len(iterations) < int(plan.harness_arguments[0]):
                raise Failure(f"wrong or incomplete output {sorted(results)} from: {toolchain.quote(command)}")
            comparison.of(vm).add_steady_half(iterations)
            if vm == "hunch":
                comparison.bailouts = max(comparison.bailouts or 0, int(Stats(stats)["compilations.bailouts"]))
        return comparison

    def startup(self, runs: int) -> list[Comparison]:
        elapsed, memory = Comparison("hello world"), Comparison("peak RSS", "MB")
        usage = self.work / "usage"
        for vm in alternate(runs):
            options = ["-Xshare:off"] if vm == "java" else []
            # A child's own peak starts at that of its parent, so the parent must be smaller than Python.
            measure: Command = ["time", "--format=%M", f"--output={usage}"]
            command: Command = [*measure, *self.launchers[vm], *options, "-cp", self.classes, "Hello"]
            start = time.perf_counter()
            output = toolchain.run_checked(command, TIMEOUT_SECONDS).stdout
            elapsed.of(vm).values.append((time.perf_counter() - start) * 1e3)
            if output != "Hello, world\n":
                raise Failure(f"wrong output {output!r} from: {toolchain.quote(command)}")
            memory.of(vm).values.append(int(usage.read_text()) * 1024 / 1e6)
        return [elapsed, memory]


def report_steady_state(session: Session, names: list[str], plan: Plan, errors: list[str]) -> list[Comparison]:
    print(f"\n{plan.title}\n{format_row('benchmark', 'hunch', 'java', 'ratio', 'spread', 'bailouts')}", flush=True)
    comparisons = []
    for name in names:
        try:
            comparisons.append(session.steady_state(name, plan))
            print(comparisons[-1].row(), flush=True)
        except Failure as failure:
            errors.append(f"{name}: {failure}")
            print(f"{name:<20}{'FAILED':>11}", flush=True)
    # A mean that leaves out the failures would flatter.
    if len(comparisons) == len(names):
        means = [statistics.geometric_mean(column) for column in zip(*(each.ratios() for each in comparisons))]
        print(format_row("geometric mean", "", "", *format_ratios(*means)))
    return comparisons


def report_startup(session: Session, runs: int, errors: list[str]) -> list[Comparison]:
    print(f"\nStart-up, against java -Xshare:off\n{format_row('', 'hunch', 'java', 'ratio', 'spread')}", flush=True)
    try:
        comparisons = session.startup(runs)
    except Failure as failure:
        errors.append(f"Hello: {failure}")
        return []
    for comparison in comparisons:
        print(comparison.row())
    return comparisons


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="NAME", help="run the benchmarks whose names contain NAME")
    parser.add_argument("--quick", action="store_true", help="one short run of each: about two minutes in all")
    parser.add_argument("--suite", action="append", choices=SUITES, help="run this comparison only; may be repeated")
    parser.add_argument("--runs", type=int, help="processes for each benchmark and VM (default: 3, or 1 if quick)")
    parser.add_argument("--options", default="", help="further options for Hunch, as in --options='-XX:-Inline'")
    parser.add_argument("--json", type=Path, help="write every sample to this file")
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    parser.add_argument("--work", type=Path, default=toolchain.ROOT / "build/benchmarks", help="where classes go")
    arguments = parser.parse_intermixed_args()

    known = benchmark_names()
    filters = [word.lower() for word in arguments.filters]
    for word in filters:
        if not any(word in name.lower() for name in known):
            parser.error(f"no benchmark matches '{word}': they are {', '.join(known)}")
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be at least 1")
    arguments.names = [name for name in known if not filters or any(word in name.lower() for word in filters)]
    arguments.suite = arguments.suite or [suite for suite in SUITES if suite != "startup" or not filters]
    return arguments


def main() -> int:
    arguments = parse_arguments()
    errors: list[str] = []
    measured: dict[str, list[Comparison]] = {}
    try:
        session = Session(arguments.hunch.resolve(), shlex.split(arguments.options), arguments.work.resolve())
        for suite in arguments.suite:
            if suite == "startup":
                measured[suite] = report_startup(session, 5 if arguments.quick else 20, errors)
            else:
                plan = plan_for(suite, arguments.quick, arguments.runs)
                measured[suite] = report_steady_state(session, arguments.names, plan, errors)
        if arguments.json:
            arguments.json.write_text(json.dumps(measured, default=asdict, indent=1) + "\n")
    except (Failure, OSError) as failure:
        errors.append(str(failure))
    for error in errors:
        print(f"error: {error}", file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
