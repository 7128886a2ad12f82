#pragma once

#include "bytecode/BitSet.h"
#include "bytecode/ClassFile.h"
#include "bytecode/SlotKind.h"

#include <memory>

namespace hunch::bytecode {

/// A block ends at each branch, switch, return and `athrow`, and at each edge of a handler's range, so that the same
/// handlers cover all of it. A call does not end one.
struct BasicBlock {
  uint32_t start = 0;
  uint32_t end = 0;                   ///< Exclusive.
  std::vector<uint32_t> successors;   ///< Block indices, each once.
  std::span<const uint32_t> handlers; ///< Block indices, each once, in the order of the exception table.
};

/// The control flow, slot kinds and liveness of one method. It is immutable, so any thread may query it.
/// A `bci` must start an instruction.
class MethodFlow {
public:
  struct Facts;
  explicit MethodFlow(std::shared_ptr<const Facts> facts) : facts_(std::move(facts)) {}

  /// All blocks in bci order, unreachable ones included.
  const std::vector<BasicBlock>& blocks() const;
  uint32_t blockIndexAt(uint32_t bci) const;
  bool isReachable(uint32_t bci) const;

  /// The frame before the reachable instruction at `bci`: maxLocals locals, then the operand stack from the bottom.
  /// A local that is not live is Dead.
  std::vector<SlotKind> slotsAt(uint32_t bci) const;

  /// The number of operand slots before the reachable instruction at `bci`.
  uint32_t stackDepthAt(uint32_t bci) const;

  /// The locals that may be read before they are written, from `bci` on or in a handler that covers it. Only the first
  /// slot of a long or a double is a member.
  BitSet liveLocalsAt(uint32_t bci) const;
  /// Those of them that hold references.
  BitSet liveReferencesAt(uint32_t bci) const;

private:
  std::shared_ptr<const Facts> facts_;
};

/// Analyzes a method that has code, loading no class. Fails, naming the bci, on a malformed instruction, operand or
/// target, on stack underflow or overflow, on a value of the wrong kind, and where control falls off the end.
/// `keptArgument` is the local of a reference argument that is to stay live throughout, if nothing overwrites it.
Expected<MethodFlow> analyzeFlow(const ClassFile& classFile, const MethodInfo& method,
                                 std::optional<uint16_t> keptArgument = {});

} // namespace hunch::bytecode
