#!/usr/bin/env python3
"""Checks that each folder of lib/ includes only the layers that it stands on.

The layers are read from the `hunch_layer(name USES ...)` call in each folder's CMakeLists.txt, so that the build and
this check cannot disagree. A layer may include itself, what it uses, and what those use.
"""

import argparse
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from toolchain import ROOT, Failure

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
SOURCE_SUFFIXES = {".h", ".cpp", ".def", ".inc"}
# LLVM's containers and generic graph algorithms. The rest of it is slow to compile, and is the back end's business.
LIGHT_LLVM = ("llvm/ADT/", "llvm/Support/", "llvm/Config/")
PUBLIC_API = "hunch"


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


def includes(folder: Path) -> Iterator[tuple[Path, int, str]]:
    for source in sorted(folder.rglob("*")):
        if source.suffix in SOURCE_SUFFIXES:
            for number, line in enumerate(source.read_text().splitlines(), 1):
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


def violations(root: Path) -> Iterator[str]:
    visible = visible_layers(root / "lib")
    folders = [root / "lib" / layer for layer in sorted(visible)] + [root / "include" / PUBLIC_API, root / "tools"]
    for folder in folders:
        for source, line, header in includes(folder):
            if reason := objection(header, folder.name, visible):
                yield f"{source.relative_to(root)}:{line}: includes {header}: {reason}"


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
