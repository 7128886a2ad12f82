#include "optimizer/build/BuildGraph.h"

#include "ir/SlotType.h"
#include "optimizer/build/BytecodeWalker.h"
#include "optimizer/build/Exceptions.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// Traps may build frames of this size in all without a check of their own.
constexpr size_t kUncheckedFrameBytes = 32 * kKiB;

void enterByCall(Scope& root) {
  const runtime::Method& method = root.method;
  std::vector<Node*> arguments;
  Slots slots(root.body.code.maxLocals);
  for (const Stamp stamp : root.declaredStamps()) {
    const auto index = static_cast<uint32_t>(arguments.size());
    Node* argument = root.builder.emit(Op::Parameter, typeOf(method.argumentTypes[index]), {}, SlotIndex{index});
    argument->stamp = stamp;
    slots[method.slotOfArgument[index]] = arguments.emplace_back(argument);
  }

  const uint32_t frameBytes = root.version.interpreterFrameBytes;
  Node* check =
      root.builder.emit(Op::CheckStack, Type::Void, {}, StackBytes{frameBytes > kUncheckedFrameBytes ? frameBytes : 0});
  check->state = root.frame.newState(std::move(slots), nullptr, runtime::ResumeMode::AtEntry);
  BytecodeWalker(root).walkMethod(arguments);
}

void enterAtLoop(Scope& root, uint32_t bci) {
  Slots slots;
  const auto loadNext = [&](Type type) {
    return root.builder.emit(Op::OsrSlot, type, {}, SlotIndex{static_cast<uint32_t>(slots.size())});
  };
  for (const bytecode::SlotKind kind : root.body.flow().slotsAt(bci))
    slots.push_back(kind == bytecode::SlotKind::Dead ? nullptr : loadNext(typeOf(kind)));
  if (root.method.flags.isSynchronized()) root.frame.lockedObject = loadNext(Type::Ref);
  BytecodeWalker(root).walkFromLoop(std::move(slots));
}

} // namespace

void buildGraph(Compilation& compilation) {
  Graph& graph = compilation.graph;
  Builder builder(compilation);
  Scope root(builder, graph.version, nullptr, 1);
  graph.osrBci ? enterAtLoop(root, *graph.osrBci) : enterByCall(root);
  if (Node* exception = Exceptions(root).mergeUnwinding()) {
    builder.emit(Op::CallRuntime, Type::Void, {exception}, Helper{&runtime::kThrow})->state = root.frame.emptyState();
    builder.end(Op::Unreachable);
  }
  graph.currentOrigin = 0;
  graph.orderBlocks();
}

} // namespace hunch::optimizer
