#!/usr/bin/env python3
"""Lists the JDKs to test on, as VERSION=HOME, or installs those that Debian 12 does not package."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from toolchain import version_of_jdk

OTHER_VERSIONS = (21, 25)
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hunch/jdks"


def find(version: int, homes: Iterable[Path]) -> Path | None:
    return next((home for home in homes if version_of_jdk(home) == version and (home / "bin/javac").exists()), None)


def install(version: int) -> None:
    if shutil.which("micromamba") is None:
        sys.exit(f"JDK {version} comes from conda-forge: install micromamba first")
    prefix = CACHE / str(version)
    shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted run has left.
    channel = ["--override-channels", "-c", "conda-forge"]
    if subprocess.run(["micromamba", "create", "-q", "-y", "-p", prefix, *channel, f"openjdk={version}"]).returncode:
        sys.exit(f"could not install JDK {version}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--install", action="store_true", help="first fetch each missing one from conda-forge")
    installs = parser.parse_args().install
    for version in OTHER_VERSIONS:
        cached = CACHE / f"{version}/lib/jvm"
        if installs and find(version, [cached]) is None:
            install(version)
        if home := find(version, [cached, *sorted(Path("/usr/lib/jvm").glob("*"))]):
            print(f"{version}={home}")
        else:
            print(f"No JDK {version}, so its tests are left out. `tools/dev jdks` installs it.", file=sys.stderr)


if __name__ == "__main__":
    main()
