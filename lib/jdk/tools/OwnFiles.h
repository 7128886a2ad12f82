#pragma once

#include <string>

namespace hunch::jdk {

/// Has the file removed when the process exits. Thread-safe.
void removeAtExit(std::string path);

} // namespace hunch::jdk
