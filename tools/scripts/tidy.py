#!/usr/bin/env python3
"""Runs clang-tidy on each source file that it has not already found clean.

A clean verdict is remembered outside the checkout, under a hash of all that it depends on: the file and every header
that it includes, its compiler flags, the .clang-tidy files, and clang-tidy itself. Paths are hashed relative to the
checkout, so a fresh clone in another folder reuses the verdicts. Findings are never remembered.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import toolchain
from toolchain import Failure

TIDY = "clang-tidy-22"
SCAN_DEPS = "clang-scan-deps-22"
TIMEOUT_SECONDS = 1800
UNUSED_VERDICT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Source:
    path: Path
    directory: str
    command: list[str]


def read_sources(build: Path, wanted: list[Path]) -> list[Source]:
    """The files of the compilation database that lie in `wanted`, less those that the build generates."""
    try:
        entries = json.loads((build / "compile_commands.json").read_text())
    except OSError as error:
        raise Failure(f"cannot read {error.filename}: {error.strerror}") from error
    sources = [Source(Path(each["directory"], each["file"]), each["directory"], shlex.split(each["command"]))
               for each in entries]
    return [source for source in sources
            if not source.path.is_relative_to(build) and any(map(source.path.is_relative_to, wanted))]


def scanning_command(source: Source) -> list[str]:
    """Reads a precompiled header as text, so that the files in it are listed. clang-tidy defines the macro too."""
    words = list(source.command)
    if "-include-pch" in words:
        at = words.index("-include-pch")
        del words[at - 1 : at + 3]  # -Xclang -include-pch -Xclang FILE
    return [*words, "-D__clang_analyzer__"]


def find_inputs(sources: list[Source], jobs: int) -> dict[Path, set[Path]]:
    """The files that each source reads. One that does not preprocess is left out, for clang-tidy to explain."""
    entries = [{"file": str(each.path), "directory": each.directory, "arguments": scanning_command(each)}
               for each in sources]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(entries, database)
        database.flush()
        scan = [SCAN_DEPS, f"-compilation-database={database.name}", "-format=experimental-full", "-j", str(jobs)]
        outcome = toolchain.run(scan, TIMEOUT_SECONDS)
    if not outcome.stdout:
        raise Failure(f"{outcome.describe_status()} from {SCAN_DEPS}\n{outcome.stderr}".rstrip())
    inputs: dict[Path, set[Path]] = {}
    for unit in json.loads(outcome.stdout).get("translation-units", []):
        for command in unit["commands"]:
            inputs.setdefault(Path(command["input-file"]), set()).update(map(Path, command["file-deps"]))
    return inputs


@functools.cache
def hash_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def verdict_name(root: Path, source: Source, inputs: set[Path]) -> str:
    configurations = {folder / ".clang-tidy" for folder in source.path.parents}
    tool = shutil.which(TIDY)
    if tool is None:
        raise Failure(f"cannot find {TIDY}")
    files = inputs | set(filter(Path.exists, configurations)) | {Path(tool)}
    lines = [shlex.join(word.replace(str(root), "") for word in source.command), hash_file(Path(__file__))]
    lines += sorted(f"{str(path).removeprefix(str(root))} {hash_file(path)}" for path in files)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def forget_unused(cache: Path) -> None:
    for verdict in cache.iterdir():
        if time.time() - verdict.stat().st_mtime > UNUSED_VERDICT_SECONDS:
            verdict.unlink(missing_ok=True)


def lint(root: Path, sources: list[Source], cache: Path, jobs: int) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    started = time.time()
    inputs = find_inputs(sources, jobs)
    verdicts = {each.path: cache / verdict_name(root, each, inputs[each.path]) for each in sources if each.path in inputs}
    known = {path for path, verdict in verdicts.items() if verdict.exists()}
    for path in known:
        verdicts[path].touch()
    forget_unused(cache)

    def check(source: Source) -> bool:
        outcome = toolchain.run([TIDY, "-p", root / "build", "--quiet", source.path], TIMEOUT_SECONDS)
        if outcome.status != 0:
            print(f"{outcome.stdout}{outcome.stderr}{source.path}: {outcome.describe_status()}", flush=True)
            return False
        # If a file was edited meanwhile, the verdict is not about the text that was hashed.
        if source.path in verdicts and all(path.stat().st_mtime <= started for path in inputs[source.path]):
            verdicts[source.path].touch()
        return True

    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(check, [source for source in sources if source.path not in known]))
    print(f"clang-tidy: {len(results)} checked, {results.count(False)} with findings, {len(known)} known to be clean")
    return all(results)


def main() -> int:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: all)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--root", type=Path, default=toolchain.ROOT, help="a checkout that is configured in build/")
    parser.add_argument("--cache", type=Path, default=caches / "hunch/tidy", help="default: %(default)s")
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    try:
        sources = read_sources(root / "build", [path.resolve() for path in arguments.paths] or [root])
        if not sources:
            raise Failure("the build compiles no such file; a header is checked through the files that include it")
        return 0 if lint(root, sources, arguments.cache, arguments.jobs) else 1
    except Failure as failure:
        print(f"tidy.py: {failure}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
