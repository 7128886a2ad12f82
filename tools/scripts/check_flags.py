#!/usr/bin/env python3
"""Checks that some test sets each flag of lib/support/Flags.h.

The parser's own tests do not count, since they show only that a flag is read, and not what it does.
"""

import argparse
import re
import sys
from pathlib import Path

from toolchain import ROOT

DECLARATION = re.compile(r"^\s*(?:SWITCH|NUMBER|TEXT)\((\w+),", re.MULTILINE)
# As an option, or as a member of Flags in a unit test.
SETTING = re.compile(r"-XX:[+-]?(\w+)|\.(\w+) = ")
PARSER_TESTS = "test/unit/support/FlagsTest.cpp"


def untested_flags(root: Path) -> list[str]:
    declared = DECLARATION.findall((root / "lib/support/Flags.h").read_text())
    if not declared:
        sys.exit("lib/support/Flags.h declares no flag")
    tests = (path for path in (root / "test").rglob("*") if path.is_file() and path != root / PARSER_TESTS)
    used = {option or member for path in tests for option, member in SETTING.findall(path.read_text(errors="replace"))}
    return [name for name in declared if name not in used]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("root", nargs="?", type=Path, default=ROOT)
    missing = untested_flags(parser.parse_args().root)
    for name in missing:
        print(f"no test sets -XX:{name}: show its effect in test/lit/flags/", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
