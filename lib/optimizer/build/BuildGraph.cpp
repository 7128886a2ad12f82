#include "optimizer/build/BuildGraph.h"

#include "ir/SlotType.h"
#include "optimizer/build/BytecodeWalker.h"
#include "optimizer/build/Exceptions.h"
#include "optimizer/build/Probes.h"
#include "optimizer/build/guests/LoopEntry.h"
#include "runtime/guests/Specializations.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// Traps may build frames of this size in all without a check of their own.
constexpr size_t kUncheckedFrameBytes = 32 * kKiB;

void enterByCall(Scope& root) {
  const std::vector<Node*> arguments = loadParameters(root);
  Slots slots(root.body.code.maxLocals);
  for (const auto [index, argument] : llvm::enumerate(arguments)) slots[root.method.slotOfArgument[index]] = argument;
  const uint32_t frameBytes = root.version().interpreterFrameBytes;
  Node* check =
      root.builder.emit(Op::CheckStack, Type::Void, {}, StackBytes{frameBytes > kUncheckedFrameBytes ? frameBytes : 0});
  check->state = root.frame.newState(std::move(slots), nullptr, runtime::ResumeMode::AtEntry);
  BytecodeWalker(root).walkMethod(arguments);
}

void enterAtLoop(Scope& root, uint32_t bci, const std::optional<Slots>& scouted) {
  Slots slots;
  const auto loadNext = [&](Type type) {
    return root.builder.emit(Op::OsrSlot, type, {}, SlotIndex{static_cast<uint32_t>(slots.size())});
  };
  for (const bytecode::SlotKind kind : root.body.flow().slotsAt(bci))
    slots.push_back(kind == bytecode::SlotKind::Dead ? nullptr : loadNext(typeOf(kind)));
  if (root.method.flags.isSynchronized()) root.frame.lockedObject = loadNext(Type::Ref);
  root.frame.setSlots(slots);
  if (scouted) {
    root.begin({.bci = bci});
    recoverFrame(root, *scouted);
  }
  BytecodeWalker(root).walkFromLoop();
}

void buildOnce(Compilation& compilation) {
  Graph& graph = compilation.graph;
  Builder builder(compilation);
  const bool needsScout = graph.osrBci && (graph.version.isForPosition() || graph.version.function);
  const std::optional<Slots> scouted = needsScout ? scoutLoop(builder) : std::nullopt;
  Scope root(builder, graph.version.whole(), nullptr, 1);
  if (graph.version.isForPosition() && !root.followsGuest) {
    compilation.fallback = "it has fallen back before";
    return;
  }
  Probes(root).begin();
  graph.osrBci ? enterAtLoop(root, *graph.osrBci, scouted) : enterByCall(root);
  if (Node* exception = Exceptions(root).mergeUnwinding()) {
    builder.emit(Op::CallRuntime, Type::Void, {exception}, Helper{&runtime::kThrow})->state = root.frame.emptyState();
    builder.end(Op::Unreachable);
  }
}

} // namespace

std::vector<Node*> loadParameters(Scope& root) {
  std::vector<Node*> arguments;
  for (const Stamp stamp : root.declaredStamps()) {
    const auto index = static_cast<uint32_t>(arguments.size());
    arguments.push_back(
        root.builder.emit(Op::Parameter, typeOf(root.method.argumentTypes[index]), {}, SlotIndex{index}));
    arguments.back()->stamp = stamp;
  }
  if (Node* object = root.whole.function ? root.view.constants.subjectOf(*root.whole.function) : nullptr)
    arguments[root.method.specializations->argument] = object;
  return arguments;
}

void buildGraph(Compilation& compilation) {
  Graph& graph = compilation.graph;
  buildOnce(compilation);
  while (!compilation.fallback && std::exchange(compilation.plan.isStale, false)) {
    compilation.startAgain();
    buildOnce(compilation);
  }
  if (compilation.fallback) {
    graph.clear();
    graph.entry()->append(graph.newNode(Op::Unreachable, Type::Void));
  }
  graph.currentOrigin = 0;
  graph.orderBlocks();
}

} // namespace hunch::optimizer
