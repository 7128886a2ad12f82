"""Prints an event log as "event key=value ...", without the values that differ from run to run."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as log:
    header, *events = map(json.loads, log)

print(f"version={header['version']}")
times = [event.pop("time_us") for event in events]
assert times == sorted(times)
for event in events:
    name = event.pop("event")
    if name not in ("collect", "sample", "vm_sample", "allocation_sample", "place", "stack"):
        print(name, *(key if key in ("ms", "code_bytes") else f"{key}={value}" for key, value in event.items()))
