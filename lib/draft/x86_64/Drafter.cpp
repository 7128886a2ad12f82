#include "draft/Drafter.h"

#include "draft/BlockOrder.h"
#include "draft/x86_64/Edges.h"
#include "draft/x86_64/Unit.h"
#include "ir/PassRunner.h"
#include "ir/StateEncoder.h"
#include "runtime/code/CompiledCode.h"
#include "support/Flags.h"

namespace hunch::draft {

using namespace ir;
using codegen::Bailout;

namespace {

/// A stack check does not count the frame, so that must fit well within the stack's reserve.
constexpr size_t kLargestFrameBytes = 16 * kKiB;
/// What LLVM spends on any method, as a number of instructions.
constexpr double kLeastInstructions = 100;

class CodeEmitter {
public:
  CodeEmitter(const Graph& graph, const Selection& selection, const Liveness& liveness, Assembler& masm,
              runtime::CompiledCode& code)
      : masm_(masm), liveness_(liveness), slots_(graph, liveness), registers_(graph, selection, liveness, slots_, masm),
        edges_(graph, liveness, registers_), jumps_(graph, masm),
        unit_{graph, code, selection, masm, registers_, jumps_} {}

  codegen::Outcome<> run(llvm::ArrayRef<const Block*> order) {
    if (!edges_.expectParameters(*order.front())) return Bailout::refused("a parameter has no register");
    const size_t frameSizeEnd = emitPrologue();
    for (const Block* block : order) {
      emitBlock(*block);
      if (slots_.frameBytes() > kLargestFrameBytes || !masm_.hasRoom())
        return Bailout::refused("the code is too large");
    }
    jumps_.finish();
    masm_.rewrite(frameSizeEnd - sizeof(int32_t), slots_.frameBytes(), sizeof(int32_t));
    return {};
  }

private:
  /// Returns the end of the frame's size, which is not known yet.
  size_t emitPrologue() {
    using Xbyak::util::rbp, Xbyak::util::rsp;
    const Graph& graph = unit_.graph;
    if (graph.wantsCodeMap) masm_.startRange(graph.entry()->nodes.front()->origin, false);
    masm_.push(rbp);
    masm_.mov(rbp, rsp);
    if (graph.wantsCodeMap) masm_.startRange(graph.entry()->nodes.front()->origin, true);
    masm_.sub(rsp, kLargestFrameBytes);
    const size_t frameSizeEnd = masm_.getSize();
    // The caller may leave anything in the upper half of an int.
    for (const auto [parameter, nextUse] : liveness_.atStartOf(*graph.entry())) {
      const Xbyak::Reg32 reg = half(kGuestArguments[parameter->as<SlotIndex>().value]);
      if (!isWide(parameter->result)) masm_.mov(reg, reg);
    }
    countWork();
    return frameSizeEnd;
  }

  void countWork() {
    masm_.mov(quad(kScratch), reinterpret_cast<uintptr_t>(&unit_.code.meter->untilReport));
    masm_.dec(Xbyak::util::qword[quad(kScratch)]);
  }

  void emitBlock(const Block& block) {
    edges_.enter(block);
    if (block.nodes.size() == 1 && block.terminator()->is(Op::Jump) && block.predecessors.size() == 1 &&
        block.successors[0]->predecessors.size() > 1 && edges_.jumpFrom(block).empty())
      return jumps_.skip(block);

    const bool isJumpTarget = (!jumps_.begin(block) && block.id != 0) || block.predecessors.size() > 1;
    const size_t start = masm_.getSize();
    const auto noteOrigin = [&](const Node& node) {
      if (unit_.graph.wantsCodeMap) masm_.startRange(node.origin, true, isJumpTarget && masm_.getSize() == start);
    };
    if (isLoopHead(block)) {
      noteOrigin(*block.nodes.front());
      countWork();
    }
    for (const uint32_t position : unit_.selection.positionsIn(block)) {
      const Instruction& instruction = unit_.selection.instructions[position];
      noteOrigin(*instruction.node);
      registers_.begin(instruction);
      emit(instruction);
      registers_.end();
    }
    if (block.terminator()->is(Op::Branch) || block.terminator()->is(Op::Switch)) edges_.branchFrom(block);
  }

  void emit(const Instruction& instruction) {
    const Node& node = *instruction.node;
    const bool isFloating =
        isFloatingPoint(node.result) || (!node.inputs.empty() && isFloatingPoint(node.inputs[0]->result));
    switch (node.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Rem:
    case Op::Neg:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::UShr: return isFloating ? emitFloatingArithmetic(unit_, node) : emitIntegerArithmetic(unit_, node);
    case Op::Convert:
    case Op::Narrow:
    case Op::Bitcast:
    case Op::ZeroExtend:
    case Op::AddressOf: return isFloating ? emitFloatingConversion(unit_, node) : emitIntegerConversion(unit_, node);
    case Op::Math: return isFloating ? emitFloatingMath(unit_, node) : emitIntegerMath(unit_, node);
    case Op::Equal:
    case Op::Less:
    case Op::LessOrEqual:
    case Op::Below: return emitComparison(unit_, node);
    case Op::Compare: return emitThreeWayComparison(unit_, node);
    case Op::Select: return emitSelect(unit_, node);
    case Op::Load: return emitLoad(unit_, node);
    case Op::Store: return emitStore(unit_, node);
    case Op::Exchange: return emitExchange(unit_, node);
    case Op::Locate: return emitLocate(unit_, node);
    case Op::Probe: return emitProbe(unit_, node);
    case Op::Compress:
    case Op::Expand: return emitCompression(unit_, node);
    case Op::FrameAddress: return masm_.mov(quad(registers_.define()), Xbyak::util::rbp);
    case Op::Fence:
      if (node.isVolatile) masm_.fullFence();
      return;
    case Op::Call: return emitCall(unit_, instruction);
    case Op::TailCall: return emitTailCall(unit_, node);
    case Op::Return: return emitReturn(unit_, node);
    case Op::Jump: emitAtOnce(masm_, edges_.jumpFrom(*node.block)); return jumps_.jump(*node.block->successors[0]);
    case Op::Branch: return jumps_.branch(emitTest(unit_, *node.inputs[0]), *node.block);
    case Op::Switch: return emitSwitch(unit_, node);
    // A return address must lie within its own code, even if the call is the last thing there.
    case Op::Unreachable: return masm_.int3();
    // Nothing is reordered here, and the processor keeps stores in order.
    case Op::KeepOrder:
    case Op::Publish:
    case Op::KeepAlive: return;
    // These are no instructions.
    case Op::Parameter:
    case Op::Phi:
    case Op::Constant:
    case Op::Symbol:
    case Op::Object:
    case Op::Virtual:
    case Op::Frame:
    case Op::Contents:
    case Op::Snapshot: HUNCH_HIGH_OPS(HUNCH_OP_CASE) break;
    }
    fatal("a draft has no code for " + std::string(infoOf(node.op).name));
  }

  Assembler& masm_;
  const Liveness& liveness_;
  StackSlots slots_;
  Registers registers_;
  Edges edges_;
  Jumps jumps_;
  Unit unit_;
};

double countOfOnePass(const Graph& graph, const Selection& selection, llvm::ArrayRef<double> frequencies) {
  double executed = 0;
  double counted = 1;
  for (const Block* block : graph.blocks) {
    executed += frequencies[block->id] * static_cast<double>(selection.positionsIn(*block).size());
    if (isLoopHead(*block)) counted += frequencies[block->id];
  }
  return (static_cast<double>(selection.instructions.size()) + kLeastInstructions) * counted / executed;
}

} // namespace

Drafter::Drafter(runtime::CodeCache& cache)
    : cache_(cache), scratch_(std::make_unique_for_overwrite<uint8_t[]>(Assembler::kScratchBytes)) {}

bool Drafter::canServe(const Flags& flags) { return __builtin_cpu_supports("x86-64-v3") && flags.UseAVX >= 2; }

codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> Drafter::compile(const Graph& graph) {
  const StepTimer timer(graph, "draft");
  std::unique_ptr<runtime::CompiledCode> code = startCode(graph);
  const Selection selection(graph, *code);
  for (const Instruction& instruction : selection.instructions)
    if (const Node& node = *instruction.node; (node.is(Op::Call) || node.is(Op::TailCall)) && !canEmitCall(node))
      return Bailout::refused("a call has arguments on the stack");
  const Liveness liveness(graph, selection);
  if (liveness.isTooLarge()) return Bailout::refused("too many values are live");

  const std::vector<double> frequencies = estimateFrequencies(graph);
  code->meter->probes.shrink_to_fit();
  code->meter->countOfOnePass = countOfOnePass(graph, selection, frequencies);
  code->stackMaps.reserve(code->states.size());
  Assembler masm(scratch_.get());
  if (auto emitted = CodeEmitter(graph, selection, liveness, masm, *code).run(layOutBlocks(graph, frequencies));
      !emitted)
    return emitted.error();

  if (!masm.placeIn(cache_, *code)) return Bailout{Bailout::Kind::CodeCacheFull};
  for (runtime::StackMap& map : code->stackMaps)
    map.returnAddress = reinterpret_cast<uintptr_t>(code->entry) + masm.finalOffset(map.returnAddress);
  return code;
}

} // namespace hunch::draft
