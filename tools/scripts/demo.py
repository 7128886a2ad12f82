#!/usr/bin/env python3
"""Runs examples/Particles.java interpreted and compiled, and tells what the JIT did, from its event log."""

import argparse
import json
import os
import sys
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import toolchain
from check_stats import Stats
from toolchain import Command, Failure

EXAMPLE = toolchain.ROOT / "examples/Particles.java"
TIMEOUT_SECONDS = 120
INDENT = " " * 12

Event = dict[str, Any]


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    stats: Stats


def run_example(hunch: Path, work: Path, name: str, options: list[str]) -> Run:
    stats = os.path.relpath(work / f"{name}.json")
    classes = os.path.relpath(work / "classes")
    command: Command = [hunch, "run", *options, f"-XX:StatsFile={stats}", "-cp", classes, EXAMPLE.stem]
    print(f"+ {toolchain.quote(command)}", flush=True)
    start = time.perf_counter()
    output = toolchain.run_checked(command, TIMEOUT_SECONDS).stdout
    seconds = time.perf_counter() - start
    print(textwrap.indent(output, "  "), end="")
    return Run(output, seconds, Stats(Path(stats)))


def short(name: str) -> str:
    return name.replace(f"{EXAMPLE.stem}$", "")


def plural(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tally(names: list[str]) -> str:
    return ", ".join(short(name) + (f" ({count})" if count > 1 else "") for name, count in Counter(names).items())


def position(event: Event) -> str:
    return f"{event['file']}:{event['line']}" if "line" in event else short(event["method"])


def describe_decisions(decisions: list[Event]) -> Iterator[str]:
    bets = [event for event in decisions if event["event"] == "speculate"]
    # Checks are many and rest on no profile, so they are only counted.
    checks = [bet for bet in bets if not bet["evidence"] or bet["kind"] == "loop_predicate"]
    yield from dict.fromkeys(
        f"bets at {position(bet)}: {bet['kind']}, given {short(str(bet['evidence']))}"
        for bet in bets
        if bet not in checks
    )
    if checks:
        yield f"guards its checks: {tally([check['kind'] for check in checks])}"
    if inlined := [event["callee"] for event in decisions if event["event"] == "inline"]:
        yield f"inlines {tally(inlined)}"
    if removed := [event["class"] for event in decisions if event["event"] == "scalar_replace"]:
        yield f"removes {plural(len(removed), 'allocation')}: {tally(removed)}"


def describe_trap(event: Event) -> Iterator[str]:
    yield f"A GUARD FAILS in {short(event['method'])}: {event['reason']}"
    if event.get("file") == EXAMPLE.name:
        yield f"{position(event)}: {EXAMPLE.read_text().splitlines()[event['line'] - 1].strip()}"
    frames = plural(event["frames_rebuilt"], "interpreter frame")
    objects = plural(event["objects_rebuilt"], "removed object")
    yield f"rebuilds {frames} and {objects}, retakes {plural(event['locks_retaken'], 'lock')}, and carries on"


def narrate(events: list[Event]) -> Iterator[tuple[Event, list[str]]]:
    """Yields each event about the example with a headline and its details."""
    decisions: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        if event["event"] in ("speculate", "inline", "scalar_replace"):
            decisions[event["compile_id"]].append(event)

    compiled: set[tuple[str, bool]] = set()
    for event in events:
        if not event.get("method", "").startswith(EXAMPLE.stem):
            continue
        method = short(event["method"])
        match event["event"]:
            case "hot":
                counts = f"{plural(event['invocations'], 'call')}, {plural(event['back_edges'], 'loop iteration')}"
                yield event, [f"{method} is hot: {counts}"]
            case "compile":
                version = (method, bool(event["osr"]))
                verb = "recompiled" if version in compiled else "compiled"
                entry = ", to enter its running loop," if event["osr"] else ""
                compiled.add(version)
                headline = f"{method} is {verb}{entry} at tier {event['tier']} in {event['ms']:.0f} ms"
                yield event, [headline, *describe_decisions(decisions[event["compile_id"]])]
            case "bailout":
                yield event, [f"{method} cannot be compiled: {event['reason']}"]
            case "deoptimize":
                yield event, list(describe_trap(event))
            case "invalidate":
                yield event, [f"{method} loses its code, since an assumption broke"]


def print_story(log: Path) -> None:
    events = [event for event in map(json.loads, log.read_text().splitlines()) if "event" in event]
    print(f"\nWhat the JIT did, from {os.path.relpath(log)}:\n")
    for event, (headline, *details) in narrate(events):
        print(f"{event['time_us'] / 1000:6.0f} ms  {headline}")
        for detail in details:
            print(textwrap.fill(detail, 116, initial_indent=INDENT + "- ", subsequent_indent=INDENT + "  "))


def print_totals(interpreted: Run, compiled: Run) -> None:
    print(f"\n{'':<14}{'time':>9}{'allocated':>12}{'collections':>13}{'compilations':>14}{'failed guards':>15}")
    for name, run in (("interpreter", interpreted), ("with the JIT", compiled)):
        stats = run.stats
        print(
            f"{name:<14}{run.seconds:>7.2f} s{stats['heap.bytes_allocated'] / 1e6:>9.0f} MB"
            f"{stats['heap.collections']:>13}{stats['compilations.total']:>14}{stats['deoptimizations.total']:>15}"
        )
    speed = interpreted.seconds / compiled.seconds
    print(f"\nThe same answer at {speed:.1f} times the interpreter's speed, start-up and compilation included.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev demo", description=__doc__)
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    parser.add_argument("--work", type=Path, default=toolchain.ROOT / "build/demo", help="where classes and logs go")
    arguments = parser.parse_args()
    hunch, work = arguments.hunch.resolve(), arguments.work
    log = work / "events.jsonl"

    print(f"\n{os.path.relpath(EXAMPLE)} moves particles through one kind of force field, then through another.\n")
    try:
        toolchain.compile_java([EXAMPLE], work / "classes")
        interpreted = run_example(hunch, work, "interpreted", ["-Xint"])
        # -Xbatch waits for each compilation, so that the story is the same on every machine.
        compiled = run_example(hunch, work, "compiled", ["-Xbatch", f"-XX:EventLog={os.path.relpath(log)}"])
        if compiled.output != interpreted.output:
            raise Failure("the two runs disagree")
        print_story(log)
        print_totals(interpreted, compiled)
    except Failure as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
