#include "optimizer/build/guests/GuestFlow.h"

#include "optimizer/build/BytecodeWalker.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>

namespace hunch::optimizer {

namespace {

/// A position, with those that jump to it.
struct Vertex {
  const GuestFlow::Position* position = nullptr;
  std::vector<const Vertex*> sources;
};

struct VertexTraits {
  using NodeRef = const Vertex*;
  using ChildIteratorType = std::vector<const Vertex*>::const_iterator;
  // NOLINTBEGIN(readability-identifier-naming): LLVM asks for these names.
  static NodeRef getEntryNode(const Vertex* root) { return root; }
  static ChildIteratorType child_begin(NodeRef vertex) { return vertex->sources.begin(); }
  static ChildIteratorType child_end(NodeRef vertex) { return vertex->sources.end(); }
  // NOLINTEND(readability-identifier-naming)
};

bool goesBack(const GuestFlow::Jump& jump) { return jump.from->pc >= jump.to->pc; }

} // namespace

using namespace ir;

void GuestFlow::connect() {
  std::vector<Region> pending(1);
  for (const Position& position : positions_) pending[0].push_back(&position);
  while (!pending.empty()) {
    const Region region = std::move(pending.back());
    pending.pop_back();
    for (Region& cycle : findCycles(region)) {
      cutLoop(cycle);
      pending.push_back(std::move(cycle));
    }
  }
  for (const Position& position : positions_) {
    for (const Jump& jump : incoming_[&position]) {
      scope_.builder.block = jump.edge.block;
      scope_.builder.end(Op::Jump)->addSuccessor(position.block);
      for (const auto [slot, value] : llvm::enumerate(jump.edge.slots))
        if (position.hasPhiAt(slot)) position.slots[slot]->inputs.push_back(value);
    }
  }
}

std::vector<GuestFlow::Region> GuestFlow::findCycles(const Region& region) {
  std::vector<Vertex> vertices(region.size());
  llvm::DenseMap<const Position*, const Vertex*> vertexOf;
  Vertex root;
  for (const auto [position, vertex] : llvm::zip(region, vertices)) {
    vertex.position = position;
    vertexOf[position] = root.sources.emplace_back(&vertex);
  }
  for (Vertex& vertex : vertices)
    for (const Jump& jump : incoming_[vertex.position])
      if (const Vertex* source = vertexOf.lookup(jump.from)) vertex.sources.push_back(source);
  std::vector<Region> cycles;
  for (auto part = llvm::scc_iterator<const Vertex*, VertexTraits>::begin(&root); !part.isAtEnd(); ++part) {
    if (!part.hasCycle()) continue;
    Region& cycle = cycles.emplace_back();
    for (const Vertex* vertex : *part) cycle.push_back(vertex->position);
  }
  return cycles;
}

// Code that starts in an inner loop comes to its head again both from that loop's end, and from the loops around it.
// The second kind of jump goes forward. It is cut first, and so the inner loop remains one of its own.
void GuestFlow::cutLoop(const Region& cycle) {
  const llvm::DenseSet<const Position*> members(cycle.begin(), cycle.end());
  const auto isInside = [&](const Jump& jump) { return members.contains(jump.from); };
  // Frames at different merge points cannot be merged, so a cycle through several may keep more than one head.
  std::map<uint32_t, Region> headsByBci;
  bool hasForwardJump = false;
  for (const Position* position : cycle) {
    if (llvm::all_of(incoming_[position], isInside)) continue;
    headsByBci[position->bci].push_back(position);
    for (const Jump& jump : incoming_[position]) hasForwardJump |= isInside(jump) && !goesBack(jump);
  }
  for (const auto& [bci, heads] : headsByBci) {
    std::vector<Jump> entries;
    std::vector<Jump> latches;
    for (const Position* head : heads)
      for (Jump& jump : std::exchange(incoming_[head], {})) {
        const bool staysInner = isInside(jump) && hasForwardJump && goesBack(jump);
        (staysInner ? incoming_[head] : isInside(jump) ? latches : entries).push_back(std::move(jump));
      }
    const size_t entryCount = entries.size();
    std::ranges::move(latches, std::back_inserter(entries));
    makeHead(std::move(entries), entryCount);
  }
}

void GuestFlow::makeHead(std::vector<Jump> jumps, size_t entries) {
  Builder& builder = scope_.builder;
  llvm::SetVector<const Position*> targets;
  std::vector<Edge> outside;
  std::vector<Edge> edges(1);
  for (const auto [index, jump] : llvm::enumerate(jumps)) {
    targets.insert(jump.to);
    (index < entries ? outside : edges).push_back(std::move(jump.edge));
  }
  Slots entering = merge(builder, std::move(outside));
  edges[0] = leave(builder, std::move(entering));
  const bool isLoop = edges.size() > 1;
  const Slots slots = merge(builder, std::move(edges));

  scope_.frame.setSlots(slots);
  scope_.frame.guestLine = targets[0]->guestLine;
  scope_.begin({.bci = targets[0]->bci});
  if (isLoop) BytecodeWalker(scope_).pollAtLoopHead();

  Block* source = targets.size() > 1 ? builder.end(Op::Switch, {slots[slots.size() - 2]}) : nullptr;
  for (const Position* target : targets) {
    if (source) {
      if (target != targets.back())
        source->cases.push_back({target->pc, static_cast<uint32_t>(source->successors.size())});
      source->addSuccessor(builder.block = scope_.graph.newBlock());
      runtime::MethodVersion& version = *GuestView::positionAt(scope_.whole, target->bci, target->pc);
      source->weights.push_back(scope_.view.profiles.of(version).invocations() + 1);
    }
    Slots passed = target->slots;
    for (size_t slot = 0; slot < passed.size(); ++slot)
      if (target->hasPhiAt(slot)) passed[slot] = slots[slot];
    addJump({leave(builder, std::move(passed)), nullptr, target});
  }
}

} // namespace hunch::optimizer
