#include "draft/StackSlots.h"

#include <llvm/Support/MathExtras.h>

namespace hunch::draft {

namespace {

constexpr int32_t kWordBytes = 8;
constexpr size_t kFrameAlignment = 16;

} // namespace

int32_t StackSlots::offsetOf(const ir::Node& value) {
  int32_t& offset = offsets_[value.id];
  const Lifetime lifetime = liveness_.lifetimeOf(value);
  for (size_t word = 0; offset == 0; ++word) {
    if (word == tenants_.size()) tenants_.emplace_back();
    std::vector<Lifetime>& tenants = tenants_[word];
    const auto next = std::ranges::lower_bound(tenants, lifetime.start, {}, &Lifetime::end);
    if (next != tenants.end() && next->start <= lifetime.end) continue;
    tenants.insert(next, lifetime);
    offset = -kWordBytes * static_cast<int32_t>(word + 1);
  }
  return offset;
}

size_t StackSlots::frameBytes() const { return llvm::alignTo(tenants_.size() * kWordBytes, kFrameAlignment); }

} // namespace hunch::draft
