#include "bytecode/Verifier.h"

#include "bytecode/MethodFlow.h"
#include "bytecode/StaticChecks.h"
#include "bytecode/verifier/DeclaredFrames.h"
#include "bytecode/verifier/TypeChecker.h"

#include <fmt/core.h>
#include <set>
#include <utility>

namespace hunch::bytecode {
namespace {

/// Bounds the time and the memory that a method can cost: blocks times live references times the growth of their
/// sets is cubic in its size. One unit is one type copied or one class name compared.
constexpr size_t kMaxWork = 1 << 25;

/// Propagates types through the blocks of one method until they stop growing. Types only grow, so an error met on
/// the way is an error of the final types too.
class MethodVerifier {
public:
  MethodVerifier(const ClassFile& classFile, const MethodInfo& method, const MethodFlow& flow,
                 ClassHierarchy& hierarchy, DeclaredFrames declared = {})
      : classFile_(classFile), method_(method), code_(*method.code), flow_(flow), declared_(std::move(declared)),
        types_(hierarchy, classFile.majorVersion), checker_(classFile, method, hierarchy, types_, frame_),
        entries_(flow.blocks().size()) {}

  Expected<void, VerifyError> run() {
    if (auto checked = checkCatchTypes(); !checked) return checked;
    setUpEntryFrame();
    mergeInto(0, {});
    while (!worklist_.empty()) {
      const uint32_t block = worklist_.extract(worklist_.begin()).value();
      if (auto visited = visit(block); !visited) return visited;
    }
    return withinBudget() ? Expected<void, VerifyError>() : tooComplex();
  }

private:
  /// The frame on entry to a block, with its live references alone.
  struct Entry {
    bool isReached = false;
    bool mustInitializeThis = false;
    Type caught = Type::Null; ///< What the handlers that start here catch.
    std::vector<uint16_t> slots;
    std::vector<Type> types; ///< Of `slots`, and then of the stack.
  };

  bool withinBudget() const { return work_ + types_.work() <= kMaxWork; }
  static VerifyError tooComplex() { return {"bci 0: the method is too complex to verify"}; }

  Expected<void, VerifyError> checkCatchTypes() {
    constexpr std::string_view kThrowable = "java/lang/Throwable";
    for (const ExceptionHandler& handler : code_.handlers) {
      const Type type = types_.ofClass(handler.catchType == 0 ? kThrowable : checker_.classAt(handler.catchType));
      if (const std::optional<bool> isThrowable = types_.isAssignable(type, kThrowable); isThrowable != true)
        return VerifyError{fmt::format("bci {}: the handler catches {}, which {}", handler.handler,
                                       types_.describe(type), isThrowable ? "is not a Throwable" : "cannot be loaded"),
                           !isThrowable};
      Type& caught = entries_[flow_.blockIndexAt(handler.handler)].caught;
      caught = types_.merge(caught, type);
      if (!withinBudget()) return tooComplex();
    }
    return {};
  }

  void setUpEntryFrame() {
    frame_.mustInitializeThis = method_.name == "<init>" && classFile_.name != kObjectClass;
    if (!method_.flags.isStatic())
      frame_.locals.push_back(frame_.mustInitializeThis ? Type::UninitializedThis
                                                        : types_.ofClass(checker_.classAt(classFile_.thisClass)));
    forEachParameter(method_.descriptor, [&](std::string_view parameter) {
      frame_.locals.insert(frame_.locals.end(), slotCount(basicTypeOf(parameter)), types_.ofDescriptor(parameter));
    });
    frame_.locals.resize(code_.maxLocals, Type::Unusable);
  }

  /// Merges the frame's locals and `stack` into a block, taking the type `spoiled` for unusable.
  void mergeInto(uint32_t block, std::span<const Type> stack, Type spoiled = Type::Unusable) {
    if (!withinBudget()) return;
    Entry& entry = entries_[block];
    const bool isFirst = !std::exchange(entry.isReached, true);
    if (isFirst) {
      flow_.liveReferencesAt(flow_.blocks()[block].start).forEach([&](size_t slot) { entry.slots.push_back(slot); });
      entry.types.resize(entry.slots.size() + stack.size());
    }
    bool changed = isFirst || (frame_.mustInitializeThis && !entry.mustInitializeThis);
    entry.mustInitializeThis |= frame_.mustInitializeThis;
    work_ += 1 + entry.types.size();
    for (size_t i = 0; i < entry.types.size() && withinBudget(); ++i) {
      Type type = i < entry.slots.size() ? frame_.locals[entry.slots[i]] : stack[i - entry.slots.size()];
      if (type == spoiled) type = Type::Unusable;
      if (!isFirst) type = types_.merge(entry.types[i], type);
      changed |= std::exchange(entry.types[i], type) != type;
    }
    if (changed) worklist_.insert(block);
  }

  void loadFrame(const Entry& entry) {
    for (size_t i = 0; i < entry.slots.size(); ++i) frame_.locals[entry.slots[i]] = entry.types[i];
    frame_.usedLocals = entry.slots;
    frame_.stack.assign(entry.types.begin() + std::ssize(entry.slots), entry.types.end());
    frame_.mustInitializeThis = entry.mustInitializeThis;
  }

  /// Only ever replaces a type by a supertype, so a false frame does no harm.
  void widenArrays(std::vector<Type>& slots, std::span<const DeclaredReference> declared) {
    for (const auto [slot, dimensions] : declared)
      if (slot < slots.size()) slots[slot] = types_.widenArrays(slots[slot], dimensions);
  }

  Expected<void, VerifyError> visit(uint32_t index) {
    const BasicBlock& block = flow_.blocks()[index];
    loadFrame(entries_[index]);
    bool localsChanged = true;
    for (uint32_t bci = block.start; bci < block.end;) {
      if (++work_; !withinBudget()) return tooComplex();
      const Instruction instruction = decode(code_.bytes, bci);
      if (const auto declared = declared_.find(bci); declared != declared_.end()) {
        widenArrays(frame_.locals, declared->second.locals);
        widenArrays(frame_.stack, declared->second.stack);
      }
      // A constructor that throws leaves its object neither fresh nor initialized, so no handler may use it.
      const std::optional<Type> constructed = checker_.constructedBy(instruction);
      const Type spoiled = constructed && !isInitialized(*constructed) ? *constructed : Type::Unusable;
      if (localsChanged || constructed)
        for (const uint32_t handler : block.handlers) mergeInto(handler, {&entries_[handler].caught, 1}, spoiled);
      if (constructed) work_ += frame_.usedLocals.size() + frame_.stack.size();
      if (!checker_.apply(instruction)) return checker_.error();
      localsChanged = constructed || instruction.opcode == Opcode::Astore;
      bci = instruction.next();
    }
    for (const uint32_t successor : block.successors) mergeInto(successor, frame_.stack);
    return {};
  }

  const ClassFile& classFile_;
  const MethodInfo& method_;
  const Code& code_;
  const MethodFlow& flow_;
  const DeclaredFrames declared_;
  TypeTable types_;
  TypeFrame frame_;
  TypeChecker checker_;
  std::vector<Entry> entries_;
  std::set<uint32_t> worklist_; ///< Taken in bci order, which visits most blocks after all their predecessors.
  size_t work_ = 0;
};

/// An array does not pass for an interface, but it does once a frame of StackMapTable has called it an Object. That is
/// rare, so the table is read only after inference alone has failed.
Expected<void, VerifyError> verifyMethod(const ClassFile& classFile, const MethodInfo& method,
                                         ClassHierarchy& hierarchy) {
  const auto flow = analyzeFlow(classFile, method);
  if (!flow) return VerifyError{flow.error().message};
  auto inferred = MethodVerifier(classFile, method, *flow, hierarchy).run();
  if (inferred || inferred.error().classFailedToLoad || method.code->stackMapTable.empty()) return inferred;
  auto widened = MethodVerifier(classFile, method, *flow, hierarchy, readDeclaredFrames(classFile, method)).run();
  return widened || widened.error().classFailedToLoad ? widened : inferred;
}

/// "pkg.Main.run(I)V (Main.java:7), "
std::string locationOf(const ClassFile& classFile, const MethodInfo& method, uint32_t bci) {
  const int line = method.code->lineAt(bci);
  const std::string source =
      line < 0 || classFile.sourceFile.empty() ? "" : fmt::format(" ({}:{})", classFile.sourceFile, line);
  return fmt::format("{}.{}{}{}, ", externalName(classFile.name), method.name, method.descriptor, source);
}

} // namespace

Expected<void, VerifyError> verifyClass(const ClassFile& classFile, ClassHierarchy& hierarchy) {
  for (const MethodInfo& method : classFile.methods) {
    if (!method.code) continue;
    const auto verified = verifyMethod(classFile, method, hierarchy);
    if (verified) continue;
    const auto& [message, classFailedToLoad] = verified.error();
    return VerifyError{locationOf(classFile, method, bciOfError(message)) + message, classFailedToLoad};
  }
  return {};
}

} // namespace hunch::bytecode
