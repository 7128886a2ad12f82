"""Gives Hunch each flag of HotSpot at its default value, and prints those that it does not know."""

import re
import subprocess
import sys

java, hunch = sys.argv[1:]
unlock = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"]
table = subprocess.run([java, *unlock, "-XX:+PrintFlagsFinal", "-version"], capture_output=True, text=True).stdout
options = {}
for kind, name, value in re.findall(r"^\s*(\w+) (\w+) +:?= (\S*) +\{", table, re.MULTILINE):
    options[name] = f"-XX:{'+' if value == 'true' else '-'}{name}" if kind == "bool" else f"-XX:{name}={value}"
print_only = {"PrintFlagsFinal"}
count = len(options)

# Hunch stops at the first that it refuses.
while True:
    given = [option for name, option in options.items() if name not in print_only]
    run = subprocess.run([hunch, "run", *given, "-version"], capture_output=True, text=True)
    if run.returncode == 0:
        break
    name = next((word for word in re.findall(r"\w+", run.stderr) if word in options), None)
    if name is None:
        sys.exit(run.stderr)
    print("unknown" if "Unrecognized" in run.stderr else "refused", options.pop(name), run.stderr.splitlines()[0])
print("tried", count, "flags")
