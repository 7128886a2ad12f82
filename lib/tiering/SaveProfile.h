#pragma once

#include "tiering/InstalledCode.h"

namespace hunch::tiering {

/// The text of -XX:SaveProfile. Any thread may ask, in any state.
std::string describeProfiles(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories);

} // namespace hunch::tiering
