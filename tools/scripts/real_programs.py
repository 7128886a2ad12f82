#!/usr/bin/env python3
"""Runs the real programs in benchmarks/programs on Hunch, and compares their output and exit status with HotSpot's.

A run also fails if its bailouts come to 1% of its tier-4 compilations. Times are wall-clock, so use one job to compare them.
"""

import argparse
import itertools
import shlex
import shutil
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import toolchain
from check_stats import Stats
from toolchain import Command, Failure, Outcome

PROGRAMS = toolchain.ROOT / "benchmarks/programs"
MODES: dict[str, list[str]] = {
    "default": [],
    "int": ["-Xint"],
    "fail-guards": ["-XX:FailGuardsEvery=1000"],
    "polish": ["-XX:PolishThreshold=200"],
    "wide": ["-XX:-UseCompressedOops"],
    "altjvm": [],
}
MAX_BAILOUT_SHARE = 0.01
ROW = "{:<5}{:<10}{:<13}{:>9}{:>9}{:>14}{:>10}"


@dataclass(frozen=True)
class Run:
    command: Command
    folder: Path
    outcome: Outcome
    seconds: float


@dataclass(frozen=True)
class Runner:
    hunch: Path
    work: Path
    options: list[str]
    timeout: float

    def run_on_hotspot(self, program: Path) -> Run:
        """Also prepares the folder that each run on Hunch copies."""
        prepared = self.work / program.name / "prepared"
        shutil.rmtree(prepared.parent, ignore_errors=True)
        shutil.copytree(program, prepared)
        if (driver := prepared / "Driver.java").exists():
            words = shlex.split((program / "args").read_text())
            class_path = words[words.index("-cp") + 1] if "-cp" in words else "."
            javac = [*toolchain.javac_command(), "-XDstringConcat=indyWithConstants"]
            toolchain.run_checked([*javac, "-cp", class_path, "-d", prepared / "classes", driver], self.timeout)
        run = self.run(program, "hotspot", [toolchain.jdk_tool("java")])
        if run.outcome.status != 0:
            raise Failure(f"{run.outcome.describe_status()} on HotSpot\n{run.outcome.stderr}".rstrip())
        return run

    def run_on_hunch(self, program: Path, mode: str, hotspot: Future[Run]) -> Run:
        hotspot.result()
        launcher: list[str | Path] = [self.hunch, "run"]
        if mode == "altjvm":
            jvm_dir = toolchain.run_checked([self.hunch, "jvm-dir"], self.timeout).stdout.strip()
            launcher = [toolchain.jdk_tool("java"), f"-XXaltjvm={jvm_dir}"]
        options = [*MODES[mode], *self.options, "-XX:StatsFile=stats.json"]
        return self.run(program, mode, [*launcher, *options])

    def run(self, program: Path, label: str, vm: Command) -> Run:
        folder = self.work / program.name / label
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(folder.with_name("prepared"), folder)
        command = [*vm, "@args"]
        start = time.monotonic()
        outcome = toolchain.run(command, self.timeout, cwd=folder)
        seconds = time.monotonic() - start
        (folder / "stdout").write_text(outcome.stdout)
        (folder / "stderr").write_text(outcome.stderr)
        return Run(command, folder, outcome, seconds)


def first_difference(stream: str, expected: str, actual: str) -> str | None:
    pairs = itertools.zip_longest(expected.splitlines(keepends=True), actual.splitlines(keepends=True))
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got:
            shown = ["the end of the output" if line is None else repr(line) for line in (wanted, got)]
            return f"{stream} differs at line {number}\n  expected: {shown[0]}\n  actual:   {shown[1]}"
    return None


def check_output(expected: Run, actual: Run) -> None:
    if actual.outcome.status != expected.outcome.status:
        last_words = "\n".join(actual.outcome.stderr.splitlines()[-10:])
        raise Failure(f"{actual.outcome.describe_status()}\n{last_words}".rstrip())
    if difference := first_difference("stdout", expected.outcome.stdout, actual.outcome.stdout):
        raise Failure(difference)


def check(expected: Run, actual: Run) -> tuple[int, int]:
    """Returns the number of tier-4 compilations and that of bailouts in any tier, or raises a Failure."""
    check_output(expected, actual)
    stats = Stats(actual.folder / "stats.json")
    compilations, bailouts = int(stats["compilations.by_tier.4"]), int(stats["compilations.bailouts"])
    if bailouts > 0 and bailouts >= MAX_BAILOUT_SHARE * compilations:
        raise Failure(f"{bailouts} bailouts in {compilations} compilations")
    return compilations, bailouts


def report(name: str, mode: str, hotspot: Future[Run], hunch: Future[Run]) -> bool:
    actual = None
    try:
        expected, actual = hotspot.result(), hunch.result()
        counts = check(expected, actual)
    except Failure as failure:
        print(f"FAIL {name} [{mode}]: {failure}", flush=True)
        if actual:
            print(f"repeat with: {toolchain.quote(['cd', actual.folder])} && {toolchain.quote(actual.command)}")
        return False
    print(ROW.format("ok", name, mode, f"{expected.seconds:.1f} s", f"{actual.seconds:.1f} s", *counts), flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", help="names or folders (default: all)")
    parser.add_argument("-m", "--mode", action="append", choices=MODES, help="run this mode only; may be repeated")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="runs at a time (default: %(default)s)")
    parser.add_argument("--options", default="", help="further options for Hunch, as in --options='-XX:-Inline'")
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    parser.add_argument("--work", type=Path, default=toolchain.ROOT / "build/real-programs", help="where runs happen")
    parser.add_argument("--timeout", type=float, default=900, help="seconds for each run (default: %(default)s)")
    parser.add_argument("--list-packages", action="store_true", help="only print the Debian packages that are needed")
    arguments = parser.parse_intermixed_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")

    known = {path.parent.name: path.parent for path in sorted(PROGRAMS.glob("*/args"))}
    programs = list(dict.fromkeys(known.get(name, Path(name).resolve()) for name in arguments.programs or known))
    for program in programs:
        if not (program / "args").is_file():
            parser.error(f"no program {program.name}: name a folder with an args file, or one of {', '.join(known)}")
    if arguments.list_packages:
        lists = [path for program in programs for path in program.glob("packages")]
        print(*sorted({package for path in lists for package in path.read_text().split()}))
        return 0

    options = shlex.split(arguments.options)
    runner = Runner(arguments.hunch.resolve(), arguments.work.resolve(), options, arguments.timeout)
    print(ROW.format("", "program", "mode", "HotSpot", "Hunch", "compilations", "bailouts"), flush=True)
    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        runs = []
        for program in programs:
            # Jobs start in order, so a run on Hunch waits only for one on HotSpot that is under way.
            hotspot = pool.submit(runner.run_on_hotspot, program)
            for mode in dict.fromkeys(arguments.mode or MODES):
                runs.append((program.name, mode, hotspot, pool.submit(runner.run_on_hunch, program, mode, hotspot)))
        passed = sum(report(*run) for run in runs)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"{passed} passed, {len(runs) - passed} failed")
    return 0 if passed == len(runs) else 1


if __name__ == "__main__":
    sys.exit(main())
