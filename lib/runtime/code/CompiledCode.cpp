#include "runtime/code/CompiledCode.h"

#include "runtime/classes/Method.h"
#include "support/Check.h"

#include <algorithm>

namespace hunch::runtime {

llvm::SmallVector<const FrameRecipe*, 16> FrameChain::outermostFirst() const {
  llvm::SmallVector<const FrameRecipe*, 16> frames;
  for (const FrameRecipe& frame : *this) frames.push_back(&frame);
  std::ranges::reverse(frames);
  return frames;
}

std::string CompiledCode::symbol() const {
  std::string name = version->qualifiedName() + " [tier " + std::to_string(tier) + (osrBci ? ", OSR]" : "]");
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '?');
  return name;
}

const BaselineCall& CompiledCode::baselineCallAt(uintptr_t returnAddress) const {
  const uintptr_t offset = returnAddress - reinterpret_cast<uintptr_t>(memory.data());
  const auto call = std::ranges::lower_bound(baselineCalls, offset, {}, &BaselineCall::returnOffset);
  HUNCH_CHECK(call != baselineCalls.end() && call->returnOffset == offset, "a call in baseline code has no position");
  return *call;
}

const void* CompiledCode::loopEntryAt(uint32_t bci) const {
  const auto loop = std::ranges::lower_bound(loopEntries, bci, {}, &LoopEntry::bci);
  return loop != loopEntries.end() && loop->bci == bci ? memory.data() + loop->offset : nullptr;
}

const StackMap& CompiledCode::stackMapAt(uintptr_t returnAddress) const {
  const auto site = std::ranges::lower_bound(stackMaps, returnAddress, {}, &StackMap::returnAddress);
  HUNCH_CHECK(site != stackMaps.end() && site->returnAddress == returnAddress,
              "a call in compiled code has no stack map");
  return *site;
}

} // namespace hunch::runtime
