#!/usr/bin/env python3
"""Prints `N passed, N failed` for a CTest run, counting the cases inside each GoogleTest or lit suite."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def verdict(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    if case.find("skipped") is not None or case.get("status") == "notrun":
        return "skipped"
    return "passed"


def read_cases(report: Path) -> list[ElementTree.Element]:
    try:
        return list(ElementTree.parse(report).iter("testcase"))
    except (OSError, ElementTree.ParseError):
        return []


def count(results: Path) -> Counter[str]:
    total: Counter[str] = Counter()
    for suite in read_cases(results / "ctest.xml"):
        cases = Counter(verdict(case) for case in read_cases(results / f"{suite.get('name')}.xml"))
        # A suite that crashed or never started leaves no report of its own, or one with no failure in it.
        if verdict(suite) != "passed":
            cases["failed"] = max(cases["failed"], 1)
        total += cases or Counter(passed=1)
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a folder of JUnit files: ctest.xml, and one named for each suite")
    total = count(parser.parse_args().results)
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 0 if total["passed"] and not total["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
