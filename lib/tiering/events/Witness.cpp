#include "tiering/events/Witness.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Instruction.h"
#include "profile/ObservedCall.h"
#include "runtime/frames/InterpreterFrame.h"
#include "runtime/linking/Resolution.h"
#include "runtime/threads/Thread.h"

#include <fmt/format.h>

namespace hunch::tiering {

namespace {

using namespace runtime;
using enum bytecode::Opcode;

std::string nameOfClass(Value object) { return object.asObject() ? classOf(object.asObject()).externalName() : "null"; }

class Operands {
public:
  Operands(InterpreterFrame& frame, const FrameRecipe& recipe)
      : frame_(frame), method_(recipe.position.method()), depth_(recipe.slots.size()),
        instruction_(bytecode::decode(method_.code()->bytes, recipe.position.bci)) {}

  std::string describe(TrapReason reason) const {
    const bytecode::Opcode opcode = instruction_.opcode;
    if (bytecode::isInvoke(opcode)) return describeCall(reason);
    if (reason == TrapReason::RangeCheck) return describeIndex();
    if (opcode == Checkcast || opcode == Instanceof || opcode == Aastore || opcode == Ifnull || opcode == Ifnonnull)
      return nameOfClass(below(0));
    if (opcode == IfAcmpeq || opcode == IfAcmpne) return nameOfClass(below(1)) + " and " + nameOfClass(below(0));
    if (opcode >= IfIcmpeq && opcode <= IfIcmple) return fmt::format("{} and {}", below(1).asInt(), below(0).asInt());
    return bytecode::isConditionalBranch(opcode) || bytecode::isSwitch(opcode) ? fmt::to_string(below(0).asInt()) : "";
  }

private:
  Value below(size_t slots) const { return *frame_.slot(depth_ - 1 - slots); }

  std::string describeIndex() const {
    const bytecode::Opcode opcode = instruction_.opcode;
    if (opcode == Newarray || opcode == Anewarray) return fmt::format("length {}", below(0).asInt());
    const bool stores = opcode >= Iastore && opcode <= Sastore;
    const size_t index = !stores ? 0 : opcode == Lastore || opcode == Dastore ? 2 : 1;
    return fmt::format("index {} of {}", below(index).asInt(), below(index + 1).asArray()->length());
  }

  std::string describeCall(TrapReason reason) const {
    const size_t slots = bytecode::parameterSlotsOf(method_.revision->file->pool.descriptorOf(instruction_.operand));
    const ResolvedCall* call = peekCall(method_, instruction_.bci);
    if (!call) return "";
    const Method& callee = *call->method;
    if (reason == TrapReason::Promotion)
      return callee.primitive == Primitive::PromoteClass ? nameOfClass(below(slots - 1))
                                                         : profile::describePromoted(callee, below(slots - 1));
    if (reason == TrapReason::Overflow)
      return profile::describePromoted(callee, below(slots - 1)) + " and " +
             profile::describePromoted(callee, below((slots - 1) / 2));
    return call->dispatches() && reason != TrapReason::Intrinsic ? nameOfClass(below(slots)) : "";
  }

  InterpreterFrame& frame_;
  const Method& method_;
  const size_t depth_;
  const bytecode::Instruction instruction_;
};

} // namespace

std::string describeWitness(const deopt::Deoptimization& event) {
  switch (event.reason) {
  case TrapReason::NullCheck: return "null";
  case TrapReason::Div0Check: return "0";
  case TrapReason::Unhandled: return nameOfClass(Thread::current()->pendingException);
  case TrapReason::Unloaded:
  case TrapReason::Uninitialized:
  case TrapReason::Predicate:
  case TrapReason::Invalidated:
  case TrapReason::Evicted:
  case TrapReason::Forced: return "";
  default: break;
  }
  const FrameRecipe& recipe = event.state.frames.front();
  const CodePosition bet = event.speculation->path.front();
  if (recipe.mode != ResumeMode::Execute || recipe.position != bet) return "";
  return Operands(*event.frame, recipe).describe(event.reason);
}

} // namespace hunch::tiering
