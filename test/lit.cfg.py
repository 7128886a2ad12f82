# The lit suite: test/lit holds tests with RUN lines. docs/testing.md lists the substitutions.
import os
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parents[1]
scripts = root / "tools/scripts"
sys.path.insert(0, str(scripts))
import toolchain

build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm_tools = lit_config.params.get("llvm_tools", "/usr/lib/llvm-22/bin")
hunch = build / "bin/hunch"
os.environ["JAVA_HOME"] = lit_config.params.get("jdk", str(toolchain.DEBIAN_JDK))
jdk = toolchain.jdk_tool("java").resolve().parents[1]
jdk_version = toolchain.version_of_jdk(jdk)
jni_headers = jdk / "include"

config.name = "Hunch"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".java", ".hasm", ".hir", ".test"]
config.excludes = ["unit", "programs", "Inputs"]
config.available_features = {"aes", "pclmulqdq", "avx2"} & set(Path("/proc/cpuinfo").read_text().split())
config.available_features |= {f"jdk{jdk_version}", *(f"since-jdk{n}" for n in (21, 25) if n <= jdk_version)}
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "test/output")
config.environment["PATH"] = os.pathsep.join([llvm_tools, str(jdk / "bin"), config.environment["PATH"]])
# lit clears the environment. A test that builds Hunch must find the user's ccache, or it would compile every file.
config.environment |= {
    name: value for name, value in os.environ.items() if name.startswith(("CCACHE_", "XDG_")) or name == "HOME"
}

commands = {
    "%hunch-path": [hunch],
    "%hunch": ["timeout", "-k", "5", "90", hunch],
    "%javac": toolchain.javac_command(),
    "%java": [toolchain.jdk_tool("java")],
    "%jdk-version": [jdk_version],
    "%jdk": [jdk],
    "%jni-cc": ["clang-22", "-pthread", f"-I{jni_headers}", f"-I{jni_headers}/linux"],
    "%python": [sys.executable],
    "%check-stats": [sys.executable, scripts / "check_stats.py"],
    "%expect-exit": [scripts / "expect_exit"],
    "%real-programs": [sys.executable, scripts / "real_programs.py", "--hunch", hunch],
    "%speculation-jar": [build / "share/hunch/hunch-speculation.jar"],
    "%root": [root],
    "%build-dir": [build],
}
config.substitutions += [(name, toolchain.quote(command)) for name, command in commands.items()]
# lit pastes its own paths unquoted, which breaks in a checkout whose path has a space.
config.substitutions += [(path, f"'{path}'") for path in ("%s", "%S", "%t")]
