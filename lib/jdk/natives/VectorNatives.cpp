// jdk.incubator.vector. Each of its operations has Java code, which is what runs.
#include "jdk/natives/Natives.h"
#include "support/Flags.h"

namespace hunch::jdk {

namespace {

/// As on HotSpot, the preferred species is as wide as the processor's registers.
int32_t maxLaneCount(Thread& thread, Class& element) {
  if (!element.isPrimitive()) return -1;
  const int32_t level = thread.engine().flags().UseAVX;
  const int32_t bytes = level >= 3 && __builtin_cpu_supports("avx512bw") ? 64
                        : level >= 2 && __builtin_cpu_supports("avx2")   ? 32
                                                                         : 16;
  return bytes / static_cast<int32_t>(runtime::bytesInHeap(element.basicType, thread.references));
}

} // namespace

void addVectorNatives(Natives& natives) {
  natives.of("jdk/internal/vm/vector/VectorSupport")
      .ignore("registerNatives")
      .add<maxLaneCount>("getMaxLaneCount")
      // With none, the library looks for no native routines.
      .add("getCPUFeatures", [](Thread& thread) { return newString(thread, std::string_view()); });
}

} // namespace hunch::jdk
