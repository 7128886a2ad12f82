"""usage: scramble_profile.py PROFILE TRIALS EXPECTED COMMAND...

Runs the command with wrong versions of a profile, which must not change its output.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

profile, trials, expected, *command = sys.argv[1:]


def methods_in(methods):
    for method in methods:
        yield method
        for site in method.get("sites", []):
            yield from methods_in(site.get("copies", []))


def scramble(methods, rng):
    sites = [site for method in methods for site in method.get("sites", [])]
    names = sorted({name for site in sites for name in site.get("classes", {})} | {m["method"].split("::")[0] for m in methods})
    count = lambda: rng.choice([0, 1, 5000, 10**12])
    for method in methods:
        method.update(invocations=count(), back_edges=count(), optimized=rng.random() < 0.3, inlined=rng.random() < 0.1)
        if rng.random() < 0.2:
            method["shared"] = rng.choice(["call", "loop"])
    for site in rng.sample(sites, len(sites) // 2):
        site.update({key: count() for key in ("taken", "not_taken", "calls", "others", "nulls")})
        site["classes"] = {rng.choice(names): count() for _ in range(rng.randrange(6))}
        site["bci"] += rng.random() < 0.1
        if rng.random() < 0.2:
            site["copies"] = [{key: value for key, value in rng.choice(methods).items() if key != "sites"}]


for seed in range(int(trials)):
    wrong = json.loads(Path(profile).read_text())
    scramble(list(methods_in(wrong["methods"])), random.Random(seed))
    Path("scrambled.json").write_text(json.dumps(wrong))
    run = command.index("run") + 1
    done = subprocess.run([*command[:run], "-XX:LoadProfile=scrambled.json", *command[run:]], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout == Path(expected).read_text(), (seed, done)
