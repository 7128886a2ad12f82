"""Fuzzes a VM with one wrong pass up to its first failure, then blames and reduces that: VM PLUGIN PASS MODE FOLDER."""

import shlex
import subprocess
import sys

vm, plugin, wrong_pass, mode, folder = sys.argv[1:]
SEEDS = range(1, 41)


def hunch(*arguments):
    return subprocess.run([vm, *arguments], stdout=subprocess.PIPE, text=True, timeout=600)


def repeated_run(output):
    line = next(line for line in output.splitlines() if line.lstrip().startswith("repeat:"))
    return shlex.split(line)[3:]


options = ["-m", mode, "--save", folder, f"-J-XX:Plugin={plugin}", f"-J-XX:WrongPass={wrong_pass}"]
attempts = (hunch("fuzz", "--seed", str(seed), "--count", "1", *options) for seed in SEEDS)
words = repeated_run(next(attempt for attempt in attempts if attempt.returncode == 1).stdout)
print(hunch("blame", "--", *words).stdout)
reduction = hunch("reduce", "-j1", words[-1]).stdout
print(reduction)

words = repeated_run(reduction)
right = hunch("run", "-Xint", words[-1])
wrong = hunch("run", *words)
assert (wrong.returncode, wrong.stdout) != (0, right.stdout), "the reduced program no longer fails"
mended = hunch("run", *words[:-1], "-XX:WrongPass=", words[-1])
assert mended.stdout == right.stdout, "the reduced program fails without the pass"
