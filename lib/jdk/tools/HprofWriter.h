#pragma once

#include "jdk/tools/HprofFile.h"

namespace hunch::jdk {

class StoppedThreads;

/// Writes the classes, the threads with their stacks, the roots and every object. An object's identifier is its
/// address, and a class's is that of its mirror.
void writeHeap(HprofFile& file, StoppedThreads& world);

} // namespace hunch::jdk
