#include "bytecode/flow/ControlFlow.h"

#include <algorithm>
#include <utility>

namespace hunch::bytecode {
namespace {

/// Handlers times the blocks that they cover is quadratic in a method's size. Real code stays far below this.
constexpr size_t kMaxHandlerEdges = 1 << 22;

BitSet findLeaders(const Code& code, std::span<const Instruction> instructions) {
  BitSet leaders(code.bytes.size() + 1);
  leaders.set(0);
  for (const Instruction& instruction : instructions) {
    forEachTarget(code.bytes, instruction, [&](uint32_t target) { leaders.set(target); });
    if (isBranch(instruction.opcode) || !fallsThrough(instruction.opcode)) leaders.set(instruction.next());
  }
  for (const ExceptionHandler& entry : code.handlers)
    for (const uint32_t bci : {entry.start, entry.end, entry.handler}) leaders.set(bci);
  return leaders;
}

void linkSuccessors(ControlFlow& flow, const Code& code, std::span<const Instruction> instructions) {
  std::vector<uint32_t> lastSource(flow.blocks.size(), UINT32_MAX);
  for (uint32_t b = 0; b < flow.blocks.size(); ++b) {
    const auto link = [&](uint32_t successor) {
      if (std::exchange(lastSource[successor], b) != b) flow.blocks[b].successors.push_back(successor);
    };
    const Instruction& last = flow.instructionsOf(b, instructions).back();
    if (fallsThrough(last.opcode) && b + 1 < flow.blocks.size()) link(b + 1);
    forEachTarget(code.bytes, last, [&](uint32_t target) { link(flow.blockIndexAt(target)); });
  }
}

Expected<void> linkHandlers(ControlFlow& flow, const Code& code) {
  std::vector<std::vector<uint32_t>> lists(flow.blocks.size());
  size_t edges = 0;
  for (const ExceptionHandler& entry : code.handlers) {
    const uint32_t handler = flow.blockIndexAt(entry.handler);
    for (uint32_t b = flow.blockIndexAt(entry.start); b < lists.size() && flow.blocks[b].start < entry.end; ++b) {
      if (++edges > kMaxHandlerEdges) return Error{"bci 0: the exception table is too complex to analyze"};
      lists[b].push_back(handler);
    }
  }
  flow.handlerLists.reserve(edges); // So that the spans stay valid.
  std::vector<uint32_t> lastSource(lists.size(), UINT32_MAX);
  for (uint32_t b = 0; b < lists.size(); ++b) {
    const size_t first = flow.handlerLists.size();
    for (const uint32_t handler : lists[b])
      if (std::exchange(lastSource[handler], b) != b) flow.handlerLists.push_back(handler);
    flow.blocks[b].handlers = std::span(flow.handlerLists).subspan(first);
  }
  return {};
}

} // namespace

uint32_t ControlFlow::blockIndexAt(uint32_t bci) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(blocks, bci, {}, &BasicBlock::start) - blocks.begin() - 1);
}

Expected<ControlFlow> buildControlFlow(const Code& code, std::span<const Instruction> instructions) {
  const BitSet leaders = findLeaders(code, instructions);
  ControlFlow flow;
  for (uint32_t i = 0; i < instructions.size(); ++i) {
    if (leaders.test(instructions[i].bci)) {
      flow.blocks.push_back({.start = instructions[i].bci});
      flow.firstInstruction.push_back(i);
    }
    flow.blocks.back().end = instructions[i].next();
  }
  flow.firstInstruction.push_back(static_cast<uint32_t>(instructions.size()));
  linkSuccessors(flow, code, instructions);
  if (!code.handlers.empty())
    if (auto linked = linkHandlers(flow, code); !linked) return linked.error();
  return flow;
}

} // namespace hunch::bytecode
