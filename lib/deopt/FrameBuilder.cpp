#include "deopt/FrameBuilder.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Instruction.h"
#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "runtime/threads/Monitors.h"

#include <cstring>
#include <llvm/ADT/SmallVector.h>
#include <ranges>

namespace hunch::deopt {

namespace {

using namespace runtime;

bool awaitsReference(const FrameRecipe& frame) {
  if (frame.mode != ResumeMode::AfterCall) return false;
  const Method& method = frame.position.method();
  const bytecode::Instruction instruction = bytecode::decode(method.code()->bytes, frame.position.bci);
  if (!bytecode::isInvoke(instruction.opcode)) return false;
  const std::string_view descriptor = method.revision->file->pool.descriptorOf(instruction.operand);
  return bytecode::basicTypeOf(bytecode::resultDescriptorOf(descriptor)) == BasicType::Reference;
}

class FrameBuilder {
public:
  FrameBuilder(Thread& thread, const CompiledCode& code, const StackMap& site, TrapContext& context)
      : thread_(thread), code_(code), site_(site), state_(code.states[site.state]), context_(context),
        frame_(thread.anchor), result_(Value::fromBits(context.callResult())) {}

  void run() {
    const size_t handles = thread_.handles.size();
    takeOperands();
    thread_.deoptimizing = {frame_.fp, operands_.data()};
    if (thread_.hasFaultedAccess) throwAccessFault(thread_);
    allocateObjects();
    thread_.deoptimizing = {};
    thread_.handles.resize(handles);
    fillObjects();
    buildFrames();
  }

private:
  /// At a trap the references may be anywhere, and the collector does not know of them.
  void takeOperands() {
    for (const Location& location : site_.operands) operands_.push_back(readAt(location));
    for (const unsigned index : state_.isReference.set_bits()) thread_.handles.push_back(operands_[index].asRoot());
  }

  /// This may collect, so it comes before any reference is copied from the operands.
  void allocateObjects() {
    heap::Heap& heap = thread_.engine().heap();
    objects_.resize(state_.objects.size());
    if (awaitsReference(state_.frames.front()) && !thread_.hasException()) thread_.handles.push_back(result_.asRoot());
    if (thread_.shouldPoll()) thread_.poll();
    bool ranOut = false;
    for (size_t i = 0; i < objects_.size(); ++i) {
      const auto& [type, length, locks, isBox, contents] = state_.objects[i];
      thread_.handles.push_back(Root(&objects_[i]));
      if (isBox) {
        // A zero is left out of the contents.
        const Value value = contents.empty() ? int64_t{0} : read(contents[0].value);
        objects_[i] = type->boxCache.find(contents.empty() || contents[0].type == BasicType::Long ? value.asLong()
                                                                                                  : value.asInt());
        if (objects_[i]) continue;
      }
      objects_[i] = type->isArray() ? heap.allocateArray(thread_.buffer, *type, length)
                                    : heap.allocateInstance(thread_.buffer, *type);
      if (objects_[i]) continue;
      objects_[i] = heap.allocateWithoutCollecting(thread_.buffer, *type, length);
      ranOut = true;
    }
    // The program never asked for this memory, so the error is left to its next allocation while the heap can bear it.
    if (ranOut && heap.isOverdrawn()) throwOutOfMemory(thread_);
    if (heap.isOverdue()) thread_.requestPoll();
  }

  void fillObjects() {
    for (size_t i = 0; i < objects_.size(); ++i) {
      const ObjectRecipe& recipe = state_.objects[i];
      for (const auto& [offset, type, value] : recipe.contents) storeValue(*objects_[i], offset, type, read(value));
      for (uint32_t lock = 0; lock < recipe.elidedLocks; ++lock)
        HUNCH_CHECK(tryEnterMonitor(thread_, objects_[i]), "an object that no thread has seen is locked");
    }
  }

  Value read(StateValue value) const {
    switch (value.kind) {
    case StateValue::Kind::Zero: return int64_t{0};
    case StateValue::Kind::Constant: return Value::fromBits(code_.constants[value.index]);
    case StateValue::Kind::Root: return *reinterpret_cast<Object**>(code_.constants[value.index]);
    case StateValue::Kind::Object: return objects_[value.index];
    case StateValue::Kind::Operand: break;
    }
    return operands_[value.index];
  }

  Value readAt(Location location) const {
    if (location.kind == Location::Kind::Constant) return Value::fromBits(code_.constants[location.index]);
    if (location.kind == Location::Kind::Register) return Value::fromBits(context_.registers[location.index]);
    uint64_t bits = 0;
    const void* slot = location.slot.in(frame_.fp, frame_.sp); // That of an int may lie between two words.
    std::memcpy(&bits, slot, std::min<size_t>(location.bytes, sizeof bits));
    return Value::fromBits(bits);
  }

  /// The frames are built off the stack, which they will overwrite. Each address in them is the one that it will have.
  void buildFrames() {
    constexpr size_t kLinkWords = 2;
    const Stubs& stubs = thread_.engine().codeCache().stubs();
    size_t words = 0;
    for (const FrameRecipe& recipe : state_.frames) words += wordsOf(recipe) + kLinkWords;
    std::vector<Value>& image = thread_.transferBuffer;
    image.assign(words, int64_t{0});
    words -= kLinkWords;
    uintptr_t* const sp = frame_.fp - words;

    uintptr_t* callerFp = nullptr;
    uintptr_t* fp = frame_.fp;
    for (const FrameRecipe* each : state_.frames.outermostFirst()) {
      const FrameRecipe& recipe = *each;
      InterpreterFrame& frame = InterpreterFrame::at(reinterpret_cast<uintptr_t*>(image.data()) + (fp - sp));
      MethodVersion& version = *recipe.position.version;
      frame = {.sp = InterpreterFrame::at(fp).slot(recipe.slots.size()),
               .lockedObject = read(recipe.lockedObject).asObject(),
               .profile = &profile::MethodProfile::of(version.whole()),
               .position = &interpreter::positionOf(version, recipe.position.bci, recipe.mode),
               .version = &version,
               .callerFp = callerFp,
               .returnAddress = reinterpret_cast<uintptr_t>(stubs.interpreterReturn)};
      for (size_t i = 0; i < recipe.slots.size(); ++i) *frame.slot(i) = read(recipe.slots[i]);
      callerFp = fp;
      fp -= wordsOf(recipe) + kLinkWords;
    }
    const bool takesResult = state_.frames.front().mode == ResumeMode::AfterCall && !thread_.hasException();
    context_.resumption = {
        image.data(),  words, sp, callerFp, takesResult ? stubs.interpreterReturn : stubs.interpreterResume,
        result_.bits()};
  }

  static size_t wordsOf(const FrameRecipe& recipe) {
    return recipe.position.version->interpreterFrameBytes / sizeof(Value);
  }

  Thread& thread_;
  const CompiledCode& code_;
  const StackMap& site_;
  const EncodedState& state_;
  TrapContext& context_;
  const FrameAnchor frame_;
  Value result_;
  llvm::SmallVector<Value, 32> operands_;
  std::vector<Object*> objects_;
};

} // namespace

InterpreterFrame& rebuildFrames(Thread& thread, const CompiledCode& code, const StackMap& site, TrapContext& context) {
  FrameBuilder(thread, code, site, context).run();
  const Resumption& built = context.resumption;
  return InterpreterFrame::at(reinterpret_cast<uintptr_t*>(thread.transferBuffer.data()) + (built.fp - built.sp));
}

} // namespace hunch::deopt
