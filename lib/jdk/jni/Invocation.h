#pragma once

#include "jdk/boot/Lifecycle.h"

namespace hunch::jdk::jni {

/// createVm and destroyVm, for a VM that native libraries can find.
Expected<Thread*> startVm(Options options);
void endVm(Thread& thread);

} // namespace hunch::jdk::jni
