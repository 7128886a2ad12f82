#include "heap/Reservation.h"

#include "heap/Generations.h"
#include "heap/SizingPolicy.h"
#include "heap/metadata/LowMemory.h"
#include "support/Flags.h"
#include "support/Machine.h"

#include <fmt/core.h>

#include <cerrno>
#include <malloc.h>

namespace hunch::heap {

Expected<void> checkReservation(const Flags& flags, size_t otherBytes) {
  // malloc would give each thread an arena of 64 MiB, until no addresses were left for anything else.
  if (addressSpaceLimit()) mallopt(M_ARENA_MAX, 2);
  if (lowMemoryLevel() != LowMemoryLevel::Ample)
    return Error{"Could not reserve addresses for class metadata, which must lie between 1 and 2 GiB"};
  // The card table and the object starts take 5 bytes for each card, and each mapping is aligned.
  constexpr size_t kHeapToTables = 100;
  const SizingPolicy policy(flags);
  const size_t spaces =
      Generations::reservation(policy.maxHeapBytes(), policy.maxEdenBytes(), policy.maxSurvivorBytes());
  const size_t bytes =
      spaces + (spaces / kHeapToTables) + (spaces / LiveMap::kScale) + (7 * kHugePageBytes) + otherBytes;
  if (VirtualMemory::canReserve(bytes)) return {};
  return Error{fmt::format("Could not reserve {} MiB of addresses for a heap of {} MiB and the code cache ({}): try a "
                           "smaller -Xmx or -XX:ReservedCodeCacheSize",
                           bytes / kMiB, policy.maxHeapBytes() / kMiB, std::strerror(errno))};
}

} // namespace hunch::heap
