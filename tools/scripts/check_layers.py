#!/usr/bin/env python3
"""Checks that each folder of lib/ includes only the layers that it stands on.

The layers are read from the `hunch_layer(name USES ...)` call in each folder's CMakeLists.txt, so that the build and
this check cannot disagree. A layer may include itself, what it uses, and what those use.

It also checks two boundaries that includes cannot show, and that no folder of lib/ has grown too large to take in.
"""

import argparse
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from toolchain import ROOT, Failure

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
SOURCE_SUFFIXES = {".h", ".cpp", ".def", ".inc"}
# LLVM's containers and generic graph algorithms. The rest of it is slow to compile, and is the back end's business.
LIGHT_LLVM = ("llvm/ADT/", "llvm/Support/", "llvm/Config/")
PUBLIC_API = "hunch"
MOST_FILES_IN_FOLDER = 40


class Boundary(NamedTuple):
    """Words that no source under `folder` may have in its code, unless it is under `door`."""

    folder: str
    door: str | None
    words: re.Pattern[str]
    reason: str


BOUNDARIES = [
    Boundary(
        "lib/backend",
        None,
        re.compile(r"\bruntime::(Class|Thread)\w*|\bheap::|\boffsetof\b|\busing namespace (hunch::)?(runtime|heap)\b"),
        "the back end knows no layout of the VM's; lower it in lib/optimizer/lower",
    ),
    Boundary(
        "lib/optimizer",
        "lib/optimizer/view",
        re.compile(
            # What reaches the rest of the VM, or the heap.
            r"\b(Engine|RunningScope|MethodProfile|ClassState)\b"
            # The runtime's functions that tell what has happened so far.
            r"|\bpeek[A-Z]\w*|\b(findLoadedClass|countsAsUnchanged|findContext|selectForContext)\b"
            r"|\bruntime::allocates\w*Inline\b"
            # The members of Class, Method, MethodVersion, Field and Assumption that change.
            r"|(\.|->)(engine|arrayClass|resolved|nestHost|initializer|initializationError|mirrorRoot|boxCache"
            r"|native|closure|sharing|onlyTarget|hasOneTarget|isUnchanged|hasHadFirstWrite"
            r"|compiledEntry|interpretedEntry|compiledCode|baselineCode|optimizedCodeBytes)\b"
            r"|(\.|->)(isInitialized|mirror|code|holds)\(\)|\b(holder|type)(\.|->)state\b"
        ),
        "the optimizer learns the VM's state only through lib/optimizer/view",
    ),
]


def declared_uses(folder: Path) -> list[str]:
    lists = folder / "CMakeLists.txt"
    text = re.sub(r"#.*", "", lists.read_text()) if lists.exists() else ""
    call = re.search(rf"hunch_layer\(\s*{re.escape(folder.name)}\b([^)]*)\)", text)
    if call is None:
        raise Failure(f"lib/{folder.name}: no hunch_layer({folder.name} ...) in its CMakeLists.txt")
    uses = re.search(r"\bUSES\b(.*?)(\bLINKS\b|$)", call[1], re.DOTALL)
    return uses[1].split() if uses else []


def visible_layers(lib: Path) -> dict[str, set[str]]:
    uses = {folder.name: declared_uses(folder) for folder in sorted(lib.iterdir()) if folder.is_dir()}
    for layer, used in uses.items():
        for name in used:
            if name not in uses:
                raise Failure(f"lib/{layer} uses {name}, which is not a layer")
    try:
        bottom_up = list(graphlib.TopologicalSorter(uses).static_order())
    except graphlib.CycleError as error:
        raise Failure(f"the layers form a cycle: {' -> '.join(error.args[1])}") from error
    visible: dict[str, set[str]] = {}
    for layer in bottom_up:
        visible[layer] = {layer}.union(*(visible[name] for name in uses[layer]))
    return visible


def lines(folder: Path) -> Iterator[tuple[Path, int, str]]:
    for source in sorted(folder.rglob("*")):
        if source.suffix in SOURCE_SUFFIXES:
            for number, line in enumerate(source.read_text().splitlines(), 1):
                yield source, number, line


def includes(folder: Path) -> Iterator[tuple[Path, int, str]]:
    for source, number, line in lines(folder):
        if match := INCLUDE.match(line):
            yield source, number, match[1]


def objection(header: str, owner: str, visible: dict[str, set[str]]) -> str | None:
    """Says why `owner`, which is a layer, the public API or `tools`, may not include `header`."""
    first = os.path.normpath(header).split("/")[0]
    if first == "..":
        return 'name a header from the top of lib/, as "layer/File.h"'
    if first in ("llvm", "llvm-c"):
        if owner == PUBLIC_API:
            return "the public API is free of LLVM"
        if owner != "backend" and not header.startswith(LIGHT_LLVM):
            return "only backend may include LLVM beyond ADT and Support"
    if owner == PUBLIC_API and first in visible:
        return "the public API may not expose a layer"
    if owner in visible:
        if first == PUBLIC_API and "api" not in visible[owner]:
            return f"{owner} is below the public API"
        if first in visible and first not in visible[owner]:
            return f"{owner} does not use {first}"
    return None


def crossings(root: Path, boundary: Boundary) -> Iterator[str]:
    for source, number, line in lines(root / boundary.folder):
        if boundary.door and source.is_relative_to(root / boundary.door):
            continue
        if match := boundary.words.search(line.partition("//")[0]):
            yield f"{source.relative_to(root)}:{number}: names {match[0].lstrip('.->')}: {boundary.reason}"


def crowded_folders(root: Path) -> Iterator[str]:
    for folder, _, files in sorted(os.walk(root / "lib")):
        if len(files) > MOST_FILES_IN_FOLDER:
            yield f"{Path(folder).relative_to(root)}: has more than {MOST_FILES_IN_FOLDER} files; give it subfolders"


def violations(root: Path) -> Iterator[str]:
    visible = visible_layers(root / "lib")
    folders = [root / "lib" / layer for layer in sorted(visible)] + [root / "include" / PUBLIC_API, root / "tools"]
    for folder in folders:
        for source, line, header in includes(folder):
            if reason := objection(header, folder.name, visible):
                yield f"{source.relative_to(root)}:{line}: includes {header}: {reason}"
    for boundary in BOUNDARIES:
        yield from crossings(root, boundary)
    yield from crowded_folders(root)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=ROOT, help="the source tree (default: this one)")
    try:
        found = list(violations(parser.parse_args().root))
    except (Failure, OSError) as failure:
        found = [str(failure)]
    for message in found:
        print(message, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
