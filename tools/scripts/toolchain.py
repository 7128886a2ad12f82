"""Finds and runs the programs that the development scripts share: Hunch, and the JDK that is its oracle and rival."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_HUNCH = ROOT / "build/bin/hunch"
DEBIAN_JDK = Path("/usr/lib/jvm/java-17-openjdk-amd64")

# A VM reads options from these, which would change what is being tested or timed.
OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH")

Command = Sequence[str | Path]


class Failure(Exception):
    """Something to tell the user about, with no need for a traceback."""


@dataclass(frozen=True)
class Outcome:
    stdout: str
    stderr: str
    status: int | None  # Negative for a signal, and None after a timeout.

    def describe_status(self) -> str:
        if self.status is None:
            return "a timeout"
        if self.status < 0:
            return f"signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"


def quote(command: Command) -> str:
    return shlex.join(str(word) for word in command)


def run(command: Command, timeout: float, cwd: Path | None = None) -> Outcome:
    def text(output: bytes | None) -> str:
        return (output or b"").decode(errors="backslashreplace")

    environment = {name: value for name, value in os.environ.items() if name not in OPTION_VARIABLES}
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout, cwd=cwd, env=environment
        )
    except subprocess.TimeoutExpired as expired:
        return Outcome(text(expired.stdout), text(expired.stderr), None)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    return Outcome(text(done.stdout), text(done.stderr), done.returncode)


def run_checked(command: Command, timeout: float, cwd: Path | None = None) -> Outcome:
    outcome = run(command, timeout, cwd)
    if outcome.status != 0:
        raise Failure(f"{outcome.describe_status()} from: {quote(command)}\n{outcome.stderr}".rstrip())
    return outcome


def version_of_jdk(home: Path) -> int | None:
    release = home / "release"
    found = re.search(r'^JAVA_VERSION="(\d+)', release.read_text(), re.MULTILINE) if release.is_file() else None
    return int(found[1]) if found else None


def jdk_tool(name: str) -> Path:
    """From the JDK that Hunch takes: that of JAVA_HOME, else the one on PATH, else Debian's."""
    home = os.environ.get("JAVA_HOME")
    found = shutil.which(name, path=Path(home) / "bin" if home else None) or shutil.which(name, path=DEBIAN_JDK / "bin")
    if found is None:
        raise Failure(f"cannot find {name}: install OpenJDK 17, 21 or 25")
    return Path(found)


def javac_command() -> list[str | Path]:
    """String concatenation is compiled inline because the default needs invokedynamic."""
    quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
    return [jdk_tool("javac"), *quick_start, "-encoding", "UTF-8", "-XDstringConcat=inline"]


def compile_java(sources: Sequence[Path], classes: Path) -> None:
    shutil.rmtree(classes, ignore_errors=True)
    classes.mkdir(parents=True)
    run_checked([*javac_command(), "-d", classes, *sources], timeout=300)
