#!/usr/bin/env python3
"""Times the real programs from start to exit with -XX:AOTCache, in alternating runs with HotSpot.

Each program gets one cache from its own input, and one from that of its `other-args`. Every time is a median, and is
given as a ratio to HotSpot's. `tools/dev programs` installs what the programs need.
"""

import argparse
import shutil
import statistics
import sys
import time
from pathlib import Path

import toolchain
from check_stats import Stats
from real_programs import PROGRAMS, Runner
from toolchain import Command, Failure

TIMEOUT = 900


def pack_classes(folder: Path) -> None:
    """JDK 25 writes no cache while a folder is on the class path, so `classes` becomes a jar of that name."""
    if (classes := folder / "classes").is_dir():
        jar = Path(shutil.make_archive(str(classes), "zip", classes))
        shutil.rmtree(classes)
        jar.rename(classes)


def train(folder: Path, hunch: Path, jdk25: Path | None) -> dict[str, Command]:
    """Writes the caches, and returns the VMs to compare, HotSpot first."""
    vms: dict[str, Command] = {"HotSpot": [toolchain.jdk_tool("java")], "no cache": [hunch, "run"]}
    trained: list[tuple[str, Command, str]] = [("cache", [hunch, "run"], "@args"), ("other", [hunch, "run"], "@other-args")]
    if jdk25:
        trained.append(("JDK 25", [jdk25], "@args"))
    for name, vm, arguments in trained:
        toolchain.run_checked([*vm, f"-XX:AOTCacheOutput={name.split()[0]}.aot", arguments], TIMEOUT, cwd=folder)
        vms[name] = [*vm, f"-XX:AOTCache={name.split()[0]}.aot"]
    vms["cache"] = [*vms["cache"], "-XX:StatsFile=stats.json"]
    return vms


def measure(folder: Path, vms: dict[str, Command], runs: int) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in vms}
    outputs: dict[str, str] = {}
    for _ in range(runs):
        for name, vm in vms.items():
            start = time.monotonic()
            outputs[name] = toolchain.run_checked([*vm, "@args"], TIMEOUT, cwd=folder).stdout
            seconds[name].append(time.monotonic() - start)
            # JDK 25 has another javac.
            if name != "JDK 25" and outputs[name] != outputs["HotSpot"]:
                raise Failure(f"{folder}: the output with '{name}' is not HotSpot's")
    return {name: statistics.median(times) for name, times in seconds.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    known = sorted(path.parent.name for path in PROGRAMS.glob("*/other-args"))
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help=f"of {', '.join(known)} (default: all)")
    parser.add_argument("-n", "--runs", type=int, default=7)
    parser.add_argument("--jdk25", type=Path, help="the `java` of a JDK 25, to time with a cache of its own")
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    arguments = parser.parse_args()
    if arguments.runs < 1 or not set(arguments.programs) <= set(known):
        parser.error(f"give at least one run, and programs among {', '.join(known)}")

    runner = Runner(arguments.hunch.resolve(), toolchain.ROOT / "build/cached-programs", [], TIMEOUT)
    ratios: dict[str, list[float]] = {}
    for program in arguments.programs or known:
        folder = runner.run_on_hotspot(PROGRAMS / program).folder
        pack_classes(folder)
        medians = measure(folder, train(folder, runner.hunch, arguments.jdk25), arguments.runs)
        hotspot = medians.pop("HotSpot")
        for name, median in medians.items():
            ratios.setdefault(name, []).append(median / hotspot)
        stats = Stats(folder / "stats.json")
        cells = "".join(f"  {name} {each[-1]:.2f}" for name, each in ratios.items())
        hits = f"{stats['compilations.from_cache']:.0f} of {stats['compilations.by_tier.4']:.0f}"
        print(f"{program:<9}{hotspot:5.2f} s{cells}  hits {hits}  {(folder / 'cache.aot').stat().st_size >> 20} MB", flush=True)
    print("geometric means " + "".join(f"  {name} {statistics.geometric_mean(each):.2f}" for name, each in ratios.items()))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
