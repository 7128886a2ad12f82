#include "codegen/x86_64/Assembler.h"

#include "support/Check.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/code/CodeCache.h"
#include "runtime/code/CompiledCode.h"
#include <algorithm>
#include <utility>

namespace hunch::codegen {

namespace {

constexpr size_t kJumpBytes = 5;
constexpr size_t kSectionAlignment = 8;
/// Enough for a switch with as many cases as a method can hold.
constexpr size_t kLargestInstructionBytes = size_t{6} << 20;
constexpr uint32_t kUnbound = UINT32_MAX;

} // namespace

Section Assembler::switchTo(Section section) {
  ends_[static_cast<size_t>(section_)] = getSize();
  setSize(ends_[static_cast<size_t>(section)]);
  if (!ranges_.empty() && section != section_) startRange(ranges_.back().origin, ranges_.back().hasFrame);
  return std::exchange(section_, section);
}

void Assembler::startRange(uint32_t origin, bool hasFrame, bool isJumpTarget) {
  ranges_.push_back({static_cast<uint32_t>(getSize()), origin, hasFrame, isJumpTarget});
}

std::vector<runtime::CodeMap::Range> Assembler::finalRanges() const {
  std::vector<runtime::CodeMap::Range> kept;
  kept.reserve(ranges_.size());
  for (size_t section = 0; section < ends_.size(); ++section) {
    for (runtime::CodeMap::Range range : ranges_) {
      if (range.offset / kSectionBytes != section) continue;
      range.offset = finalOffset(range.offset);
      // Those before it have no code.
      while (!kept.empty() && kept.back().offset >= range.offset) kept.pop_back();
      kept.push_back(range);
    }
  }
  return kept;
}

Label Assembler::newLabel() {
  labels_.push_back(kUnbound);
  return Label(labels_.size() - 1);
}

void Assembler::bind(Label label) {
  if (getSize() == removableJumpEnd_ && fixups_.back().end == getSize() && fixups_.back().label == label) {
    setSize(getSize() - kJumpBytes);
    fixups_.pop_back();
  }
  removableJumpEnd_ = SIZE_MAX;
  labels_[static_cast<size_t>(label)] = getSize();
}

void Assembler::emitDistance(Label label) {
  dd(0);
  fixups_.push_back({static_cast<uint32_t>(getSize()), label});
}

void Assembler::emitDistance(const void* target) {
  dd(0);
  externals_.push_back({static_cast<uint32_t>(getSize()), target});
}

void Assembler::jump(Condition condition, Label label) {
  if (condition == Condition::Always) {
    db(0xE9);
    removableJumpEnd_ = getSize() + sizeof(int32_t);
  } else {
    db(0x0F);
    db(0x80 | static_cast<int>(condition));
  }
  emitDistance(label);
}

void Assembler::jumpOutside(const void* target) {
  db(0xE9);
  emitDistance(target);
}

void Assembler::callOutside(const void* target) {
  db(0xE8);
  emitDistance(target);
}

void Assembler::loadAddress(const Xbyak::Reg64& target, Label label) {
  lea(target, ptr[rip]);
  setSize(getSize() - sizeof(int32_t));
  emitDistance(label);
}

size_t Assembler::beginSkip(Condition condition) {
  db(0x70 | static_cast<int>(condition));
  db(0);
  return getSize();
}

void Assembler::endSkip(size_t jumpEnd) {
  HUNCH_CHECK(getSize() - jumpEnd <= INT8_MAX, "a short jump is too long");
  rewrite(jumpEnd - 1, getSize() - jumpEnd, 1);
  removableJumpEnd_ = SIZE_MAX;
}

Assembler::Checkpoint Assembler::checkpoint() {
  switchTo(section_);
  removableJumpEnd_ = SIZE_MAX;
  return {ends_, fixups_.size(), externals_.size(), ranges_.size()};
}

void Assembler::rollBack(const Checkpoint& checkpoint) {
  ends_ = checkpoint.ends;
  setSize(ends_[static_cast<size_t>(section_)]);
  fixups_.resize(checkpoint.fixups);
  externals_.resize(checkpoint.externals);
  ranges_.resize(checkpoint.ranges);
  removableJumpEnd_ = SIZE_MAX;
}

bool Assembler::hasRoom() {
  switchTo(section_);
  return std::ranges::all_of(ends_,
                             [](size_t end) { return end % kSectionBytes + kLargestInstructionBytes < kSectionBytes; });
}

// A locked instruction orders as much as `mfence`, at less cost. The word is below the frame, so nothing waits for it.
void Assembler::fullFence() {
  constexpr size_t kCacheLineBytes = 64;
  lock();
  add(dword[rsp - kCacheLineBytes], 0);
}

bool Assembler::placeIn(runtime::CodeCache& cache, runtime::CompiledCode& code) {
  const size_t bytes = layOut();
  uint8_t* memory = cache.allocate(bytes);
  if (!memory) return false;
  code.entry = memory;
  code.memory = {memory, bytes};
  code.map.ranges = finalRanges();
  copyTo(code.memory);
  return true;
}

size_t Assembler::layOut() {
  HUNCH_CHECK(Xbyak::GetError() == 0, Xbyak::ConvertErrorToString(Xbyak::GetError()));
  switchTo(section_);
  size_t bytes = 0;
  for (size_t i = 0; i < ends_.size(); ++i) {
    starts_[i] = llvm::alignTo(bytes, kSectionAlignment);
    bytes = starts_[i] + (ends_[i] % kSectionBytes);
  }
  return bytes;
}

void Assembler::copyTo(std::span<uint8_t> memory) const {
  for (size_t i = 0; i < ends_.size(); ++i)
    std::copy(getCode() + (i * kSectionBytes), getCode() + ends_[i], memory.data() + starts_[i]);
  const auto patch = [&](uint32_t position, const void* target) {
    uint8_t* end = memory.data() + finalOffset(position);
    llvm::support::endian::write32le(end - sizeof(int32_t), static_cast<const uint8_t*>(target) - end);
  };
  for (const auto& [end, label] : fixups_) {
    const uint32_t position = labels_[static_cast<size_t>(label)];
    HUNCH_CHECK(position != kUnbound, "generated code jumps to a block that it lacks");
    patch(end, memory.data() + finalOffset(position));
  }
  for (const auto& [end, target] : externals_) patch(end, target);
}

} // namespace hunch::codegen
