#!/usr/bin/env python3
"""Runs a program under `perf` with an event log, and compares the shares that the two give its hottest methods.

A share is a method's time in machine code over that of all threads but the compilers. `perf` cannot name an interpreted
method.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from toolchain import ROOT

COMPILED_METHOD = re.compile(r".*? [0-9a-f]+ (\S+::.+) \[tier \d(?:, OSR)?\]$")
# The key for the time that is in no compiled method.
ELSEWHERE = ""


def weigh_with_perf(data: Path) -> Counter[str]:
    command = ["perf", "script", "-i", str(data), "-F", "comm,ip,sym"]
    weights: Counter[str] = Counter()
    for line in subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines():
        if not line.lstrip().startswith("Hunch compiler"):
            weights[match[1] if (match := COMPILED_METHOD.match(line)) else ELSEWHERE] += 1
    return weights


def weigh_with_log(log: Path) -> Counter[str]:
    weights: Counter[str] = Counter()
    for event in map(json.loads, log.read_text().splitlines()):
        if "cpu_us" in event and event["in"] not in ("optimizer", "baseline_compiler"):
            weights[event["method"] if event["in"] == "code" and event["tier"] > 0 else ELSEWHERE] += event["cpu_us"]
    return weights


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hunch", default=ROOT / "build/bin/hunch")
    parser.add_argument("--top", type=int, default=10, help="methods to compare")
    parser.add_argument("--points", type=float, default=3, help="the difference that fails")
    parser.add_argument("words", nargs="+", help="after --, the words of a `hunch run`")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        data, log = Path(folder, "perf.data"), Path(folder, "events.jsonl")
        record = ["perf", "record", "-q", "-F", "4000", "-e", "cpu-clock", "-o", str(data)]
        # perf's map cannot tell apart two methods that have had one address.
        options = ["-XX:+DumpPerfMapAtExit", "-XX:-UseCodeCacheFlushing", f"-XX:EventLog={log}"]
        run = [str(arguments.hunch), "run", *options, *arguments.words]
        subprocess.run(record + run, stdout=subprocess.DEVNULL, check=True)
        theirs, ours = weigh_with_perf(data), weigh_with_log(log)

    worst = 0.0
    print(" perf  Hunch  method")
    hottest = [entry for entry in theirs.most_common() if entry[0] != ELSEWHERE][: arguments.top]
    for method, weight in hottest:
        expected, actual = 100 * weight / theirs.total(), 100 * ours[method] / ours.total()
        worst = max(worst, abs(expected - actual))
        print(f"{expected:5.1f}  {actual:5.1f}  {method}")
    print(f"The largest difference is {worst:.1f} points.")
    return 0 if hottest and worst <= arguments.points else 1


if __name__ == "__main__":
    sys.exit(main())
