#!/usr/bin/env python3
"""Asserts on the JSON that -XX:StatsFile writes.

A claim compares two operands, each a number or a dotted key:

    check_stats.py stats.json 'compilations.by_tier.4 >= 1' 'deoptimizations.frames_rebuilt > deoptimizations.total'

A key that is absent is an error, except that a reason absent from `by_reason` counts as 0.
"""

import argparse
import json
import operator
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from toolchain import Failure

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CLAIM = re.compile(r"\s*([\w.]+)\s*(==|!=|<=?|>=?)\s*([\w.]+)\s*")


class Stats:
    def __init__(self, path: Path) -> None:
        try:
            self._root: object = json.loads(path.read_text())
        except (OSError, ValueError) as error:
            raise Failure(f"cannot read statistics from {path}: {error}") from error

    def __getitem__(self, key: str) -> float:
        node, parent = self._root, ""
        for part in key.split("."):
            if not isinstance(node, dict) or (part not in node and parent != "by_reason"):
                raise Failure(f"the statistics have no key {key}")
            node, parent = node.get(part, 0), part
        if not isinstance(node, (int, float)):
            raise Failure(f"{key} is not a number")
        return node

    def check(self, claims: Iterable[str]) -> None:
        """Raises a Failure that lists the claims that are false."""
        false = []
        for claim in claims:
            match = CLAIM.fullmatch(claim)
            if match is None:
                raise Failure(f"cannot parse '{claim}': expected a comparison such as 'heap.collections >= 1'")
            left, right = self._operand(match[1]), self._operand(match[3])
            if not COMPARISONS[match[2]](left, right):
                false.append(f"expected {claim.strip()}, but {left} {match[2]} {right} is false")
        if false:
            raise Failure("\n".join(false))

    def _operand(self, text: str) -> float:
        if re.fullmatch(r"\d[\d_]*(\.\d+)?", text):
            return float(text) if "." in text else int(text)
        return self[text]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("claims", nargs="+", metavar="claim")
    arguments = parser.parse_args()
    try:
        Stats(arguments.file).check(arguments.claims)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
