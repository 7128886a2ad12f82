"""Prints the IR of each program's methods, and checks that `hunch opt` reads it and prints the same again."""

import difflib
import itertools
import subprocess
import sys
from pathlib import Path

OPTIONS = ["-XX:-TieredCompilation", "-XX:CompileThresholdScaling=0.02", "-Xbatch", "-XX:PrintIR=*"]
STAGES = [[], ["-XX:PrintIRAfter=lower"], ["-XX:PrintIRAfter=lower", "-XX:HeapBaseMinAddress=64g"]]


def output_of(*command: str) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=80).stdout.splitlines(True)


def graphs_in(lines: list[str]) -> list[str]:
    """Leaves out what the program printed, which never starts as a line of IR does."""
    return [line for line in lines if line.startswith(("graph ", "  ")) or (line[0] == "b" and line[1].isdigit())]


hunch, scratch, *programs = sys.argv[1:]
for program, stage in itertools.product(programs, STAGES):
    printed = graphs_in(output_of(hunch, "run", *OPTIONS, *stage, program))
    Path(scratch).write_text(Path(program).read_text() + "".join(printed))
    if difference := "".join(difflib.unified_diff(printed, output_of(hunch, "opt", scratch))):
        sys.exit(f"{program}:\n{difference}")
