"""Runs the cases of a file in every mode: LOX FILE FOLDER.

`//--- NAME` starts a case. In it, `// out: TEXT` is a line of standard output, and `// err: TEXT` one of standard error,
where @ stands for the comment's own line.
"""

import re
import subprocess
import sys
from pathlib import Path

EARLY = "-Xbatch -XX:CompileThreshold=20 -XX:BackEdgeThreshold=50 -XX:+VerifyIR"
MODES = [
    "-Xint",
    "",
    "-Xcomp -XX:TieredStopAtLevel=1",
    "-Xcomp -XX:TieredStopAtLevel=2",
    "-Xcomp -XX:TieredStopAtLevel=3 -XX:CollectEvery=7",
    "-Xcomp -XX:-TieredCompilation -XX:CompileCommand=compileonly,lox.code.*::*",
    f"{EARLY} -XX:CompileCommand=compileonly,lox.code.*::* -XX:CollectEvery=101 -XX:+VerifyHeap",
    f"{EARLY} -XX:CompileCommand=compileonly,lox.code.*::* -XX:-TieredCompilation -XX:FailGuardsEvery=37",
    f"{EARLY} -XX:CompileCommand=compileonly,lox.code.*::* -XX:-TieredCompilation -XX:-Speculate",
]

lox, cases, folder = sys.argv[1:]
Path(folder).mkdir(parents=True, exist_ok=True)
parts = re.split(r"^//--- (\S+)\n", Path(cases).read_text(), flags=re.MULTILINE)[1:]
assert parts
failures = 0
for name, source in zip(parts[::2], parts[1::2]):
    path = Path(folder, f"{name}.lox")
    path.write_text(source)
    expected = {"out": [], "err": []}
    for number, line in enumerate(source.splitlines(), 1):
        for stream, text in re.findall(r"// (out|err): ?(.*?)(?= // (?:out|err):|$)", line):
            expected[stream].append(text.replace("@", str(number)))
    status = 0 if not expected["err"] else 65 if expected["err"][0].startswith("[line") else 70
    for mode in MODES[:1] if status == 65 else MODES:
        run = subprocess.run([lox, *mode.split(), path], capture_output=True, text=True, timeout=120)
        errors = run.stderr.splitlines()
        if name.endswith("overflow"):
            errors = errors[: len(expected["err"])]
        if (run.returncode, run.stdout.splitlines(), errors) != (status, expected["out"], expected["err"]):
            failures += 1
            print(f"FAIL {name} [{mode}]: {run.returncode}\n{run.stdout.splitlines()}\n{errors}\nexpected {expected}")
            break
sys.exit(failures > 0)
