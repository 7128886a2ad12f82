#include "bytecode/flow/LiveLocals.h"

#include "bytecode/StackEffect.h"
#include "bytecode/StaticChecks.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace hunch::bytecode {
namespace {

using Variable = LiveLocals::Variable;

bool usesLocal(const Instruction& instruction) {
  return readsLocal(instruction.opcode) || writesLocal(instruction.opcode);
}

Variable variableOf(const Instruction& instruction) {
  return {static_cast<uint16_t>(instruction.operand), localKindOf(instruction.opcode)};
}

bool overlap(Variable a, Variable b) {
  return a.slot < b.slot + slotCount(b.kind) && b.slot < a.slot + slotCount(a.kind);
}

struct Predecessor {
  uint32_t block;
  bool throws; ///< The edge may leave before any of the block's stores.
};

} // namespace

Expected<LiveLocals> LiveLocals::infer(const MethodInfo& method, const ControlFlow& flow, const OperandStacks& stacks,
                                       std::span<const Instruction> instructions) {
  LiveLocals locals;
  locals.collectAccesses(flow, stacks, instructions);
  locals.solve(flow, stacks);
  // Stores come first: a load of the wrong kind is live on entry too, but the store explains it better.
  for (uint32_t block = 0; block < flow.blocks.size(); ++block)
    if (auto checked = locals.checkStores(*method.code, flow, block); !checked) return checked.error();
  if (auto checked = locals.checkEntry(method, flow); !checked) return checked.error();
  return locals;
}

void LiveLocals::collectAccesses(const ControlFlow& flow, const OperandStacks& stacks,
                                 std::span<const Instruction> instructions) {
  for (const Instruction& instruction : instructions)
    if (usesLocal(instruction)) variables_.push_back(variableOf(instruction));
  accesses_.reserve(variables_.size());
  std::ranges::sort(variables_);
  variables_.erase(std::unique(variables_.begin(), variables_.end()), variables_.end());

  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    firstAccess_.push_back(static_cast<uint32_t>(accesses_.size()));
    if (!stacks.isReachable(flow.blocks[block].start)) continue;
    for (const Instruction& instruction : flow.instructionsOf(block, instructions)) {
      if (!usesLocal(instruction)) continue;
      const auto variable = std::ranges::lower_bound(variables_, variableOf(instruction)) - variables_.begin();
      accesses_.push_back({static_cast<uint16_t>(instruction.bci), static_cast<uint16_t>(variable),
                           !readsLocal(instruction.opcode), instruction.next() == flow.blocks[block].end});
    }
  }
  firstAccess_.push_back(static_cast<uint32_t>(accesses_.size()));
}

/// Solves for 64 variables at a time, so that a block is visited at most 64 times for each, whatever the graph's shape.
void LiveLocals::solve(const ControlFlow& flow, const OperandStacks& stacks) {
  const auto blockCount = static_cast<uint32_t>(flow.blocks.size());
  wordsPerBlock_ = (variables_.size() + 63) / 64;
  liveIn_.resize(wordsPerBlock_ * blockCount);

  std::vector<std::vector<Predecessor>> predecessors(blockCount);
  for (uint32_t block = 0; block < blockCount; ++block) {
    if (!stacks.isReachable(flow.blocks[block].start)) continue;
    for (const uint32_t successor : flow.blocks[block].successors) predecessors[successor].push_back({block, false});
    for (const uint32_t handler : flow.blocks[block].handlers) predecessors[handler].push_back({block, true});
  }

  std::vector<uint64_t> written(blockCount);
  std::vector<uint32_t> worklist;
  BitSet queued(blockCount);
  for (size_t word = 0; word < wordsPerBlock_; ++word) {
    const auto makeLive = [&](uint32_t block, uint64_t bits) {
      uint64_t& live = liveIn_[(block * wordsPerBlock_) + word];
      if ((bits & ~live) == 0) return;
      live |= bits;
      if (!queued.test(block)) worklist.push_back(block);
      queued.set(block);
    };
    for (uint32_t block = 0; block < blockCount; ++block) {
      written[block] = 0;
      for (const Access& access : accessesOf(block)) {
        if (access.variable / 64 != word) continue;
        const uint64_t bit = uint64_t{1} << (access.variable % 64);
        if (access.isStore)
          written[block] |= bit;
        else
          makeLive(block, bit & ~written[block]);
      }
    }
    while (!worklist.empty()) {
      const uint32_t block = worklist.back();
      worklist.pop_back();
      queued.reset(block);
      const uint64_t live = liveIn_[(block * wordsPerBlock_) + word];
      for (const auto [from, throws] : predecessors[block]) makeLive(from, throws ? live : live & ~written[from]);
    }
  }
}

BitSet LiveLocals::liveInto(std::span<const uint32_t> blocks) const {
  BitSet live(variables_.size());
  for (const uint32_t block : blocks) live.unite(std::span(liveIn_).subspan(block * wordsPerBlock_, wordsPerBlock_));
  return live;
}

BitSet LiveLocals::liveAt(const ControlFlow& flow, uint32_t bci) const {
  const uint32_t index = flow.blockIndexAt(bci);
  const BasicBlock& block = flow.blocks[index];
  if (bci == block.start) return liveInto({&index, 1});
  BitSet live = liveInto(block.successors);
  for (const Access& access : std::views::reverse(accessesOf(index))) {
    if (access.bci < bci) break;
    if (access.isStore)
      live.reset(access.variable);
    else
      live.set(access.variable);
  }
  if (!block.handlers.empty()) live.unite(liveInto(block.handlers));
  return live;
}

Expected<void> LiveLocals::checkEntry(const MethodInfo& method, const ControlFlow& flow) const {
  std::vector<SlotKind> parameters;
  if (!method.flags.isStatic()) parameters.push_back(SlotKind::Reference);
  forEachParameter(method.descriptor, [&](std::string_view type) {
    parameters.push_back(slotKindOf(type));
    if (slotCount(parameters.back()) == 2) parameters.push_back(SlotKind::Dead);
  });
  const BitSet live = liveAt(flow, 0);
  for (uint32_t v = 0; v < variables_.size(); ++v) {
    const auto [slot, kind] = variables_[v];
    const SlotKind actual = slot < parameters.size() ? parameters[slot] : SlotKind::Dead;
    if (live.test(v) && actual != kind)
      return unsetVariable(*method.code, flow, v, 0, fmt::format("it may hold {}", describe(actual)));
  }
  return {};
}

Expected<void> LiveLocals::checkStores(const Code& code, const ControlFlow& flow, uint32_t block) const {
  if (std::ranges::none_of(accessesOf(block), &Access::isStore)) return {};
  BitSet live = liveInto(flow.blocks[block].successors);
  const BitSet liveInHandlers = liveInto(flow.blocks[block].handlers);
  for (const Access& access : std::views::reverse(accessesOf(block))) {
    if (!access.isStore) {
      live.set(access.variable);
      continue;
    }
    live.reset(access.variable);
    const Variable stored = variables_[access.variable];
    uint32_t v = access.variable;
    while (v > 0 && variables_[v - 1].slot + 1 >= stored.slot) --v;
    for (; v < variables_.size() && variables_[v].slot <= stored.slot + 1; ++v) {
      // The block's handlers see the result of a store only if they cover another instruction after it.
      const bool isLive = live.test(v) || (liveInHandlers.test(v) && !access.endsBlock);
      if (v == access.variable || !isLive || !overlap(stored, variables_[v])) continue;
      return unsetVariable(code, flow, v, decode(code.bytes, access.bci).next(),
                           fmt::format("bci {} stores {} in local {}", access.bci, describe(stored.kind), stored.slot));
    }
  }
  return {};
}

/// Finds a load that keeps `variable` live at `from`, since the load is what a reader of the message looks for.
Error LiveLocals::unsetVariable(const Code& code, const ControlFlow& flow, uint32_t variable, uint32_t from,
                                std::string_view why) const {
  BitSet visited(flow.blocks.size());
  for (std::vector<uint32_t> worklist{from}; !worklist.empty();) {
    const uint32_t bci = worklist.back();
    worklist.pop_back();
    const uint32_t block = flow.blockIndexAt(bci);
    const auto accesses = accessesOf(block);
    const auto next =
        std::ranges::find_if(accesses, [&](const Access& a) { return a.bci >= bci && a.variable == variable; });
    if (next != accesses.end() && !next->isStore) {
      const auto [slot, kind] = variables_[variable];
      return errorAt(decode(code.bytes, next->bci),
                     fmt::format("needs {} in local {}, but {}", describe(kind), slot, why));
    }
    const auto follow = [&](std::span<const uint32_t> targets) {
      for (const uint32_t target : targets) {
        if (!visited.test(target)) worklist.push_back(flow.blocks[target].start);
        visited.set(target);
      }
    };
    follow(flow.blocks[block].handlers);
    if (next == accesses.end()) follow(flow.blocks[block].successors);
  }
  fatal("a live variable has no load");
}

} // namespace hunch::bytecode
