#pragma once

#include "jdk/versions/Release.h"
#include "support/Error.h"

namespace hunch::jdk {

/// The OpenJDK whose class library runs: that of the launcher which started this process, else the one that
/// JAVA_HOME names, else the one on PATH, else the system's usual one.
Expected<std::string> findJdk();

/// Such as "21.0.4". Empty if the folder is no JDK.
std::string versionOfJdk(const std::string& home);

/// A launcher keeps `-client` to itself, and shows it only by the folder from which it loads the VM.
bool isLoadedAsClient();

/// A JDK-shaped folder whose launchers load `libjvm`, and which links to `jdk` for all else. It is made at first use:
/// beside the library, or in the user's cache if that cannot be written.
Expected<std::string> ensureJavaHome(const std::string& jdk, const std::string& libjvm);

} // namespace hunch::jdk
