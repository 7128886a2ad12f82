#!/usr/bin/env python3
"""Runs test programs on Hunch in every mode, and checks that no mode changes what they do.

A .java program must match HotSpot's interpreter in output, error output and exit status. A .hasm program must print
the .expected file beside it. Comments in a program can adjust its runs, in all modes or in the named ones:

    OPTIONS: -Xmx32m                           options for every run, HotSpot's too
    OPTIONS(collect): -XX:CollectEvery=50      further options for those modes
    STATS(batch): deoptimizations.total >= 1   a claim about the statistics, as check_stats.py takes it
    EXIT: 3                                    the exit status, if it is not 0
"""

import argparse
import itertools
import re
import shlex
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import toolchain
from check_stats import Stats
from toolchain import Command, Failure, Outcome

PROGRAMS = toolchain.ROOT / "test/programs"
SUFFIXES = (".java", ".hasm")
DIRECTIVE = re.compile(r"^\s*(?://|;+|#)\s*(OPTIONS|STATS|EXIT)(?:\(([^)]*)\))?:(.*)$", re.MULTILINE)
# HotSpot's own sin, exp and so on differ in the last bit from the class library's.
ORACLE_OPTIONS = ("-Xint", "-XX:+UnlockDiagnosticVMOptions", "-XX:-UseLibmIntrinsic")
EAGER = ("-Xbatch", "-XX:CompileThreshold=1000", "-XX:BackEdgeThreshold=5000")


@dataclass(frozen=True)
class Mode:
    name: str
    options: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    forces_compilation: bool = True


def modes_for(bare: bool) -> list[Mode]:
    # Verifying the heap walks all of it, and the JDK starts with tens of thousands of objects in it.
    collect_every = 13 if bare else 1009
    return [
        Mode("int", ("-Xint",), ("compilations.total == 0",), forces_compilation=False),
        Mode("default", forces_compilation=False),
        Mode("batch", EAGER),
        Mode("comp", ("-Xcomp",), ("compilations.total >= 1",)),
        Mode("fail-guards", (*EAGER, "-XX:FailGuardsEvery=13")),
        Mode("collect", (*EAGER, f"-XX:CollectEvery={collect_every}", "-XX:+VerifyHeap")),
        Mode("no-speculate", (*EAGER, "-XX:-Speculate"), ("deoptimizations.total == 0",)),
    ]


MODE_NAMES = [mode.name for mode in modes_for(bare=False)]


def first_difference(stream: str, expected: str, actual: str) -> str | None:
    pairs = itertools.zip_longest(expected.splitlines(keepends=True), actual.splitlines(keepends=True))
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got:
            shown = ["the end of the output" if line is None else repr(line) for line in (wanted, got)]
            return f"{stream} differs at line {number}\n  expected: {shown[0]}\n  actual:   {shown[1]}"
    return None


class Program:
    def __init__(self, source: Path, work: Path, timeout: float) -> None:
        self.source = source
        self.work = work / source.name
        self.timeout = timeout
        self.is_java = source.suffix == ".java"
        text = source.read_text()
        self.bare = not self.is_java and not re.search(r"^\s*\.platform\s+jdk\b", text, re.MULTILINE)
        self._directives = [
            (kind, modes.replace(",", " ").split(), value.strip()) for kind, modes, value in DIRECTIVE.findall(text)
        ]

    def directives(self, wanted: str, mode: str | None = None) -> list[str]:
        return [value for kind, modes, value in self._directives if kind == wanted and (not modes or mode in modes)]

    def options(self, mode: str | None = None) -> list[str]:
        return [word for line in self.directives("OPTIONS", mode) for word in shlex.split(line)]

    def launch_arguments(self) -> list[str | Path]:
        return ["-cp", self.work / "classes", self.source.stem] if self.is_java else [self.source]

    def prepare(self) -> Outcome:
        """Builds the program, and returns what it should do."""
        for _, modes, _ in self._directives:
            if unknown := set(modes).difference(MODE_NAMES):
                raise Failure(f"unknown mode {min(unknown)}: the modes are {', '.join(MODE_NAMES)}")
        self.work.mkdir(parents=True, exist_ok=True)
        status = int(next(iter(self.directives("EXIT")), "0"))
        if not self.is_java:
            expected = self.source.with_suffix(".expected")
            if not expected.exists():
                raise Failure(f"{expected} is missing")
            return Outcome(expected.read_text(), "", status)

        toolchain.compile_java([self.source], self.work / "classes")
        command: Command = [toolchain.jdk_tool("java"), *ORACLE_OPTIONS, *self.options(), *self.launch_arguments()]
        oracle = toolchain.run(command, self.timeout, self.work)
        # Without this, a program that dies by mistake on its first line would pass by dying in the same way.
        if oracle.status != status:
            raise Failure(f"HotSpot ended with {oracle.describe_status()}: {toolchain.quote(command)}\n{oracle.stderr}")
        return oracle

    def check(self, hunch: Path, mode: Mode, extra_options: list[str], expected: Outcome) -> None:
        stats = self.work / f"{mode.name}.json"
        stats.unlink(missing_ok=True)
        options = list(mode.options)
        if mode.forces_compilation:
            options.append("-XX:+VerifyIR")
            if not self.bare:
                options += ["-XX:CompileCommand=quiet", f"-XX:CompileCommand=compileonly,{self.source.stem}*::*"]
        options += [*self.options(mode.name), *extra_options, f"-XX:StatsFile={stats}"]
        command: Command = [hunch, "run", *options, *self.launch_arguments()]
        actual = toolchain.run(command, self.timeout, self.work)
        try:
            self._compare(expected, actual)
            Stats(stats).check(["compilations.bailouts == 0", *mode.claims, *self.directives("STATS", mode.name)])
        except Failure as failure:
            errors = "".join(f"  | {line}\n" for line in actual.stderr.splitlines()[:30])
            repeat = f"(cd {toolchain.quote([self.work])} && {toolchain.quote(command)})"
            raise Failure(f"{failure}\n{errors}repeat with: {repeat}") from failure

    def _compare(self, expected: Outcome, actual: Outcome) -> None:
        problems = [first_difference("stdout", expected.stdout, actual.stdout)]
        if actual.status != expected.status:
            problems.insert(0, f"expected {expected.describe_status()}, got {actual.describe_status()}")
        elif self.is_java:
            problems.append(first_difference("stderr", expected.stderr, actual.stderr))
        if any(problems):
            raise Failure("\n".join(filter(None, problems)))


def find_sources(name: str) -> list[Path]:
    path = Path(name).resolve()
    if path.is_file():
        return [path]
    candidates = path.rglob("*") if path.is_dir() else PROGRAMS.rglob(f"{Path(name).name}.*")
    sources = sorted(source for source in candidates if source.suffix in SUFFIXES)
    if not sources:
        raise Failure(f"no .java or .hasm program matches {name}")
    return sources


def run_program(program: Program, hunch: Path, mode_names: list[str], extra_options: list[str]) -> bool:
    try:
        expected = program.prepare()
    except Failure as failure:
        print(f"FAIL {program.source.name}: {failure}", flush=True)
        return False
    passed = True
    for mode in modes_for(program.bare):
        if mode.name not in mode_names:
            continue
        start = time.monotonic()
        try:
            program.check(hunch, mode, extra_options, expected)
            print(f"ok   {program.source.name} [{mode.name}] {time.monotonic() - start:.2f} s", flush=True)
        except Failure as failure:
            print(f"FAIL {program.source.name} [{mode.name}]: {failure}", flush=True)
            passed = False
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", default=[str(PROGRAMS)], help="files, folders or names (default: all)")
    parser.add_argument("-m", "--mode", action="append", choices=MODE_NAMES, help="run this mode only; may be repeated")
    parser.add_argument("--options", default="", help="further options for Hunch, as in --options='-XX:-Inline'")
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    parser.add_argument("--work", type=Path, default=toolchain.ROOT / "build/programs", help="where classes go")
    parser.add_argument("--timeout", type=float, default=90, help="seconds for each run (default: %(default)s)")
    arguments = parser.parse_intermixed_args()
    try:
        sources = [source for name in arguments.programs for source in find_sources(name)]
    except Failure as failure:
        parser.error(str(failure))

    passed = 0
    for source in sources:
        program = Program(source, arguments.work.resolve(), arguments.timeout)
        modes = arguments.mode or MODE_NAMES
        passed += run_program(program, arguments.hunch.resolve(), modes, shlex.split(arguments.options))
    print(f"{passed} passed, {len(sources) - passed} failed")
    return 0 if passed == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
