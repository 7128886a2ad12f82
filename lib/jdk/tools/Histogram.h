#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// The table of `jmap -histo`: how many objects each class has, and their bytes. With `onlyLive` it collects first.
std::string describeHeapByClass(Thread& thread, bool onlyLive);

} // namespace hunch::jdk
