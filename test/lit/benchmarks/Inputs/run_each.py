"""usage: run_each.py SOURCES CLASSES HUNCH-COMMAND..."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

sources, classes, hunch = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
names = [path.stem for path in sorted(sources.glob("*.java")) if "extends Benchmark" in path.read_text()]
assert len(names) >= 12, names
for suite in ("steady", "interpreter", "profiles"):
    listed = re.findall(r'"\$WORK", "(\w+)"', (sources / "suites" / f"{suite}.json").read_text())
    assert listed == names, f"{suite}.json and the folder differ in {set(listed) ^ set(names)}"

failed = False
for name in names:
    stats = classes / f"{name}.json"
    # Three iterations of one round: the later ones run what the first made hot.
    command = [*hunch, "run", "-Xbatch", "-XX:+VerifyIR", f"-XX:StatsFile={stats}", "-cp", str(classes), name]
    command += ["3", "0", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0 or done.stdout.count("iteration_ns") != 3:
        problem = f"exit status {done.returncode}\n{done.stderr}"
    elif (compilations := json.loads(stats.read_text())["compilations"])["bailouts"] or not compilations["total"]:
        problem = f"expected compilations and no bailout: {compilations}"
    else:
        continue
    print(f"{name}: {problem}\nrepeat with: {shlex.join(command)}")
    failed = True
sys.exit(failed)
