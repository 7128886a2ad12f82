#include "optimizer/lower/LowerCalls.h"

#include "runtime/code/Stubs.h"

namespace hunch::optimizer {

using namespace ir;
using codegen::Comparison;
using codegen::GuardSweep;
using codegen::Odds;
using runtime::SlowPath;

namespace {

/// Between methods, floating point travels in the general registers.
Type bitsTypeOf(Type type) {
  if (type == Type::Float) return Type::Int;
  return type == Type::Double ? Type::Long : type;
}

Node* reinterpret(GraphEmitter& emitter, Node* value, Type type) {
  return value->result == type ? value : emitter.emit(Op::Bitcast, type, {value});
}

Node* toBits(GraphEmitter& emitter, Node* value) { return reinterpret(emitter, value, bitsTypeOf(value->result)); }

void passInThread(GraphEmitter& emitter, size_t index, Node* value) {
  emitter.store(codegen::argumentInThread(index, storageOf(value->result)), emitter.variableOf(value));
}

/// Returns the callee's entry, then what goes in registers.
llvm::SmallVector<Node*> passArguments(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  if (const runtime::MethodVersion* callee = node.knownCallee()) emitter.graph.callees.push_back(callee);
  Node* version = lowering.input(node, 0);
  llvm::SmallVector<Node*> inputs = {nullptr, version};
  for (const auto [index, argument] : llvm::enumerate(llvm::drop_begin(node.inputs))) {
    if (index < runtime::kRegisterArguments)
      inputs.push_back(toBits(emitter, lowering.valueOf(argument)));
    else
      passInThread(emitter, index, lowering.valueOf(argument));
  }
  inputs[0] = emitter.valueOf(codegen::entryOf(emitter.variableOf(version)));
  return inputs;
}

/// The stub that takes the place of a call's target when the sweep forces that call.
struct Detour {
  const char* name;
  const void* GuardSweep::EvictingStubs::* stub;
};

constexpr Detour kGuestDetour = {"evicting_call", &GuardSweep::EvictingStubs::compiledEntry};

/// The first of the inputs is the target.
Node* callWithState(Lowering& lowering, const Node& node, Type result, llvm::MutableArrayRef<Node*> inputs,
                    CallForm form, Detour detour) {
  GraphEmitter& emitter = lowering.emitter;
  if (lowering.sweep) {
    const auto [site, isForced] = lowering.sweep->count(node, GuardSweep::Kind::Call);
    form.sweepSite = site;
    const Symbol evicting = Symbol::named(Symbol::Kind::Stub, detour.name, lowering.sweep->stubs().*detour.stub);
    if (isForced) inputs[0] = emitter.emit(Op::Select, Type::Long, {isForced, emitter.symbol(evicting), inputs[0]});
  }
  Node* call = emitter.emit(Op::Call, result, inputs, form);
  lowering.copyState(node, *call);
  return call;
}

/// This poll needs no state: the stub drops the frame before anything can look at it.
void pollBeforeReturn(Lowering& lowering, Node* result) {
  GraphEmitter& emitter = lowering.emitter;
  // The load that faults may be the one that gives the result.
  if (lowering.source.mayHaveFaulted) emitter.emit(Op::KeepOrder, Type::Void);
  emitter.when({codegen::pollLimit(), Comparison::Less, 0, Odds::Rare}, [&] {
    const SlowPath& path = result && result->result == Type::Ref ? runtime::kReturnReference : runtime::kReturnNumber;
    emitter.emit(Op::Call, Type::Void,
                 {emitter.symbol(emitter.target.returnThroughRuntime), emitter.symbol(Symbol::of(path)),
                  result ? result : emitter.longConstant(0)},
                 CallForm{.convention = CallForm::Convention::Exit});
    emitter.end(Op::Unreachable);
  });
}

} // namespace

// What is passed in memory is read by pinned loads, so that none is put off until after a safepoint.
Node* lowerParameter(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const uint32_t index = node.as<SlotIndex>().value;
  const Storage storage = storageOf(node.result);
  if (node.is(Op::OsrSlot)) {
    if (!lowering.osrSlots) lowering.osrSlots = emitter.emit(Op::Parameter, Type::Long, {}, SlotIndex{1});
    const codegen::Variable slots = emitter.variableOf(lowering.osrSlots);
    const auto offset = static_cast<int32_t>(index * sizeof(runtime::Value));
    return emitter.valueOf(codegen::Memory{{slots, offset}, storage, {}, Ordering::Pinned});
  }
  if (index >= runtime::kRegisterArguments) return emitter.valueOf(codegen::argumentInThread(index, storage));
  return reinterpret(emitter, emitter.emit(Op::Parameter, bitsTypeOf(node.result), {}, SlotIndex{index + 1}),
                     node.result);
}

// On its way back from deep recursion a thread passes no method's entry, and so no poll. That is harmless if each frame
// then runs only a few instructions, but not if it allocates, runs a strip of a loop or calls `Arrays.fill`.
bool needsPollOnReturn(const Graph& graph) {
  bool calls = false;
  bool works = false;
  for (const Block* block : graph.blocks) {
    works |= llvm::any_of(block->successors, [&](const Block* next) { return next->id <= block->id; });
    for (const Node* node : block->nodes) {
      calls |= node->is(Op::Invoke);
      works |= effectsOf(*node).allocates || node->is(Op::CopyElements) || node->is(Op::CallLeaf) ||
               node->is(Op::CallRuntime);
    }
  }
  return (calls && works) || graph.mayHaveFaulted;
}

void lowerReturn(Lowering& lowering, const Node& node, bool polls) {
  Node* result = node.inputs.empty() ? nullptr : toBits(lowering.emitter, lowering.input(node, 0));
  if (polls) pollBeforeReturn(lowering, result);
  lowering.emitter.end(Op::Return, result ? llvm::ArrayRef(result) : llvm::ArrayRef<Node*>());
}

Node* lowerInvoke(Lowering& lowering, const Node& node) {
  llvm::SmallVector<Node*> inputs = passArguments(lowering, node);
  Node* call = callWithState(lowering, node, bitsTypeOf(node.result), inputs,
                             {.convention = CallForm::Convention::Guest}, kGuestDetour);
  return reinterpret(lowering.emitter, call, node.result);
}

void lowerTailInvoke(Lowering& lowering, const Node& node, bool polls) {
  // This stands for a return too, and the callee may be a leaf that never polls.
  if (polls) lowerPoll(lowering, node);
  lowering.emitter.end(Op::TailCall, passArguments(lowering, node));
}

Node* callRuntime(Lowering& lowering, const Node& node, const SlowPath& slowPath, Type result,
                  llvm::ArrayRef<Node*> arguments) {
  GraphEmitter& emitter = lowering.emitter;
  const bool catches = node.onException == runtime::ExceptionMode::Catch;
  // A call with no state is no safepoint and cannot throw. It goes through a stub only to keep the registers.
  const Symbol stub = catches || !node.state ? emitter.target.callRuntimeCatching : emitter.target.callRuntime;
  llvm::SmallVector<Node*> inputs = {emitter.symbol(stub), emitter.symbol(Symbol::of(slowPath))};
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    if (index < runtime::kSlowPathRegisters)
      inputs.push_back(argument);
    else
      passInThread(emitter, index - runtime::kSlowPathRegisters, argument);
  }

  const bool isSlowCase = !node.is(Op::CallRuntime);
  const bool hidesItsWrites = isSlowCase && (!node.state || slowPath.effects == SlowPath::Effects::ReadsMemory);
  const CallForm form{.convention = CallForm::Convention::Runtime,
                      .writes = hidesItsWrites ? CallForm::Writes::PrivateState : CallForm::Writes::Region,
                      .isCold = isSlowCase};
  // The stub overwrites the register of the result, so the call always has one.
  if (result == Type::Void) result = Type::Long;
  if (!node.state) return emitter.emit(Op::Call, result, inputs, form);
  return callWithState(lowering, node, result, inputs, form,
                       catches
                           ? Detour{"evicting_call_runtime_catching", &GuardSweep::EvictingStubs::callRuntimeCatching}
                           : Detour{"evicting_call_runtime", &GuardSweep::EvictingStubs::callRuntime});
}

void awaitMonitor(Lowering& lowering, const Node& node, Node* object) {
  GraphEmitter& emitter = lowering.emitter;
  const runtime::Method* entry = emitter.target.monitorEntry();
  if (!entry) {
    callRuntime(lowering, node, runtime::kEnterMonitor, Type::Void, {object});
    return;
  }
  // The frame may leave the stack meanwhile, so no register can be kept.
  Node* version = emitter.symbol(Symbol::of(entry->main));
  Node* inputs[] = {emitter.valueOf(codegen::entryOf(emitter.variableOf(version))), version, object};
  callWithState(lowering, node, Type::Void, inputs, {.convention = CallForm::Convention::Guest, .isCold = true},
                kGuestDetour);
}

// The poll limit is the lowest address that the stack may reach. To stop a thread it is set to all ones, which is
// negative to a loop's poll and above any frame to a stack check.
void lowerPoll(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const codegen::Label stops = emitter.newLabel();
  const codegen::Label done = emitter.newLabel();
  Node* needed = node.is(Op::CheckStack) ? emitter.longConstant(node.as<StackBytes>().bytes) : nullptr;
  if (needed) {
    Node* lowest = emitter.emit(Op::FrameAddress, Type::Long);
    if (!needed->isConstant(0)) lowest = emitter.emit(Op::Sub, Type::Long, {lowest, needed});
    emitter.jumpIf({emitter.variableOf(lowest), Comparison::Below, codegen::pollLimit(), Odds::Rare}, stops);
  } else {
    emitter.jumpIf({codegen::pollLimit(), Comparison::Less, 0, Odds::Rare}, stops);
  }
  if (const runtime::DraftMeter* meter = lowering.source.meter.get()) {
    const codegen::Memory untilReport = {{Symbol::named(Symbol::Kind::Counter, "meter", &meter->untilReport)},
                                         Storage::I64,
                                         {Region::Kind::Native},
                                         Ordering::Pinned};
    emitter.jumpIf({untilReport, Comparison::Less, 0, Odds::Rare}, stops);
  }
  emitter.jump(done);
  emitter.bind(stops);
  needed ? callRuntime(lowering, node, runtime::kCheckStack, Type::Void, {needed})
         : callRuntime(lowering, node, runtime::kPoll, Type::Void, {});
  emitter.bind(done);
}

} // namespace hunch::optimizer
