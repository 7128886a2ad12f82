#!/usr/bin/env python3
"""Measures how the cost of verifying and of compiling a method grows when the method is ten times as large.

Each figure is the least of several runs. Verifying is timed with loading and linking, as a program would meet it.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import large_programs
import toolchain
from large_programs import Shape

COPIES = 20  # Of a method in one class, so that verifying it takes long enough to time.
TIMEOUT_SECONDS = 300
LOAD_TIMER = """
public class LoadTimer {
    public static void main(String[] args) throws Exception {
        Class.forName("Warm");
        long start = System.nanoTime();
        Class.forName("Large");
        System.out.println((System.nanoTime() - start) / 1e6);
    }
}
"""


class Measurer:
    def __init__(self, hunch: Path, folder: Path, runs: int) -> None:
        self.hunch, self.folder, self.runs = hunch, folder, runs
        self.source = folder / "Large.hasm"
        self.classes = folder / "classes"
        (folder / "LoadTimer.java").write_text(LOAD_TIMER)
        toolchain.compile_java([folder / "LoadTimer.java"], self.classes)

    def hunch_output(self, *arguments: str | Path) -> str:
        return toolchain.run_checked([self.hunch, *arguments], TIMEOUT_SECONDS).stdout

    def verify_ms(self, shape: Shape, size: int) -> float:
        bodies = {name: shape(size) for name in ["hot", *(f"copy{n}" for n in range(1, COPIES))]}
        warm = large_programs.class_with("Warm", {"hot": shape(100)}, 0)
        self.source.write_text(".platform jdk\n" + large_programs.class_with("Large", bodies, 0) + warm)
        self.hunch_output("asm", self.source, "-d", self.classes)
        times = (self.hunch_output("run", "-Xint", "-cp", self.classes, "LoadTimer") for _ in range(self.runs))
        return min(map(float, times)) / COPIES

    def compile_ms(self, shape: Shape, size: int, options: list[str]) -> float:
        self.source.write_text(large_programs.class_with("Large", {"hot": shape(size)}, 1300))
        log = self.folder / "events.jsonl"

        def once() -> float:
            only = "-XX:CompileCommand=compileonly,Large::hot"
            self.hunch_output("run", "-Xbatch", *options, only, f"-XX:EventLog={log}", self.source)
            for event in map(json.loads, log.read_text().splitlines()):
                if event.get("event") == "compile" and event["method"] == "Large::hot":
                    return float(event["ms"])
            raise toolchain.Failure(f"a method of the shape {shape.__name__} with {size} bytes was not compiled")

        return min(once() for _ in range(self.runs))


def main() -> int:
    shapes = {shape.__name__: shape for shape in large_programs.SHAPES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", action="append", choices=shapes, help="this one only; may be repeated")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--hunch", type=Path, default=toolchain.DEFAULT_HUNCH)
    arguments = parser.parse_args()
    tier4 = ["-XX:-TieredCompilation", "-XX:CompileThreshold=1000", "-XX:-UseOnStackReplacement"]

    print("| Shape | Verifying, 6,500 to 65,000 bytes | Tier 4, 800 to 8,000 bytes |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        measurer = Measurer(arguments.hunch, Path(folder), arguments.runs)
        for name in arguments.shape or shapes:
            pairs = [
                [measurer.verify_ms(shapes[name], size) for size in (6_500, 65_000)],
                [measurer.compile_ms(shapes[name], size, tier4) for size in (800, 8_000)],
            ]
            cells = (f"{small:.2f} to {large:.2f} ms: {large / small:.1f}" for small, large in pairs)
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except toolchain.Failure as failure:
        sys.exit(str(failure))
