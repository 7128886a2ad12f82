#include "optimizer/build/BlockMap.h"

#include "bytecode/Instruction.h"

#include <algorithm>
#include <utility>

namespace hunch::optimizer {

BlockMap::BlockMap(const bytecode::MethodFlow& flow, const bytecode::Code& code, const Options& options)
    : flow_(flow), code_(code), options_(options), first_(options.osrBci || options.start ? flow.blocks().size() : 0),
      entries_(flow.blocks().size() + 1), predecessors_(entries_.size()), lastLoopSeenIn_(entries_.size(), UINT32_MAX) {
  landingStart_ = options.start ? bytecode::skipInstruction(code.bytes, *options.start) : options.osrBci.value_or(0);
  landingEnd_ = options.start ? flow.blocks()[flow.blockIndexAt(*options.start)].end : landingStart_;

  enum class Visit : uint8_t { Unseen, OnPath, Done };
  std::vector<Visit> visits(size());
  std::vector<std::vector<uint32_t>> latches(size());
  std::vector<std::pair<uint32_t, std::vector<uint32_t>>> path = {{first_, successorsOf(first_)}};
  visits[first_] = Visit::OnPath;
  uint32_t rank = size();
  while (!path.empty()) {
    auto& [block, remaining] = path.back();
    if (remaining.empty()) {
      visits[block] = Visit::Done;
      entries_[block].rank = --rank;
      path.pop_back();
      continue;
    }
    const uint32_t next = remaining.back();
    remaining.pop_back();
    predecessors_[next].push_back(block);
    if (visits[next] == Visit::OnPath) latches[next].push_back(block);
    if (visits[next] != Visit::Unseen) continue;
    visits[next] = Visit::OnPath;
    path.emplace_back(next, successorsOf(next));
  }
  for (uint32_t block = 0; block < size(); ++block) {
    entries_[block].headsLoop = !latches[block].empty();
    if (entries_[block].headsLoop) findWrittenLocals(block, std::move(latches[block]));
  }
  // What follows a loop with a second way in may be parsed twice, and so enter a later loop with other values.
  uint32_t firstCopied = UINT32_MAX;
  for (const Entry& entry : entries_)
    if (entry.headsLoop && !entry.writtenLocals) firstCopied = std::min(firstCopied, entry.rank);
  for (Entry& entry : entries_) {
    if (entry.rank > firstCopied) entry.writtenLocals.reset();
    if (firstCopied != UINT32_MAX) entry.members.reset();
  }
}

uint32_t BlockMap::targetOf(uint32_t source, uint32_t bci) const {
  return bci == options_.osrBci && bciOf(source) < bci ? first_ : flow_.blockIndexAt(bci);
}

std::vector<uint32_t> BlockMap::successorsOf(uint32_t block) const {
  if (isLanding(block) && !options_.start) return {flow_.blockIndexAt(landingStart_)};
  const bytecode::BasicBlock& source = flow_.blocks()[isLanding(block) ? flow_.blockIndexAt(*options_.start) : block];
  const auto nextMerge = std::ranges::lower_bound(options_.mergePoints, bciOf(block));
  std::vector<uint32_t> successors;
  if (nextMerge == options_.mergePoints.end() || *nextMerge >= source.end) successors = source.successors;
  successors.insert(successors.end(), source.handlers.begin(), source.handlers.end());
  for (uint32_t& successor : successors) successor = targetOf(block, bciOf(successor));
  return successors;
}

void BlockMap::findWrittenLocals(uint32_t head, std::vector<uint32_t> latches) {
  bytecode::BitSet written(code_.maxLocals);
  bytecode::BitSet members(options_.unrolls ? size() : 0);
  std::vector<uint32_t> pending = std::move(latches);
  pending.push_back(head);
  while (!pending.empty()) {
    const uint32_t block = pending.back();
    pending.pop_back();
    if (std::exchange(lastLoopSeenIn_[block], head) == head) continue;
    if (block != head) {
      if (block == first_) return;
      pending.insert(pending.end(), predecessors_[block].begin(), predecessors_[block].end());
    }
    if (options_.unrolls) members.set(block);
    if (isLanding(block)) continue;
    for (uint32_t bci = bciOf(block); bci < flow_.blocks()[block].end;) {
      const bytecode::Instruction instruction = bytecode::decode(code_.bytes, bci);
      if (bytecode::writesLocal(instruction.opcode)) written.set(instruction.operand);
      bci = instruction.next();
    }
  }
  entries_[head].writtenLocals = std::move(written);
  if (options_.unrolls) entries_[head].members = std::move(members);
}

} // namespace hunch::optimizer
