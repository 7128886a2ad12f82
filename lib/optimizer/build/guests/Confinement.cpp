#include "optimizer/build/guests/Confinement.h"

#include "bytecode/ClassFile.h"
#include "bytecode/flow/Marks.h"

namespace hunch::optimizer {

using bytecode::Marks;
using runtime::Method;
using enum bytecode::Opcode;

namespace {

/// The mark of every value that may be something else. The parts have the bits above it.
constexpr Marks kOther = 1;
constexpr size_t kDeepestCall = 16;

constexpr Marks markOf(size_t part) { return Marks{2} << part; }
bool isMarked(Marks marks) { return (marks & ~kOther) != 0; }

bool isHarmlessNative(const bytecode::MemberRef& method) {
  return (method.className == "java/lang/System" && method.name == "arraycopy") ||
         (method.className == "java/lang/Object" && method.name == "<init>");
}

/// Follows the parts into every method that they are passed to or are made in.
class Tracker {
public:
  Tracker(Scope& root, const OwnObject& object) : view_(root.view), parts_(object.parts) {
    for (const OwnObject::Part& part : parts_) paths_.push_back(pathOf(root.graph.origins, part.allocation->origin));
  }

  bool hasEscaped = false;

  /// Returns the marks of the result. `atProbe` gets those of the slots before the instruction at `probe`.
  Marks follow(const Method& method, const std::vector<Marks>& arguments, std::optional<uint32_t> probe = {},
               std::vector<Marks>* atProbe = nullptr) {
    Marks result = 0;
    const runtime::MethodBody& body = view_.links.useBodyOf(method.main);
    std::vector<Marks> probed = followMarks(
        body.code, method.revision->file->pool, body.flow(), arguments,
        [&](const bytecode::Instruction& instruction, std::span<const Marks> popped) {
          if (instruction.opcode != Areturn) return apply(method, instruction, popped);
          result |= popped[0];
          return kOther;
        },
        probe);
    if (atProbe) *atProbe = std::move(probed);
    return result;
  }

private:
  Marks apply(const Method& method, const bytecode::Instruction& instruction, std::span<const Marks> popped) {
    const bytecode::Opcode opcode = instruction.opcode;
    bool leadsToPart = false;
    for (const auto [part, path] : llvm::enumerate(paths_))
      for (const runtime::CodePosition& step : path) {
        if (&step.method() != &method || step.bci != instruction.bci) continue;
        if (&step == path.data() && !bytecode::isInvoke(opcode)) return markOf(part);
        leadsToPart = true;
      }
    if (bytecode::isInvoke(opcode) && (leadsToPart || llvm::any_of(popped, isMarked)))
      return call(method, instruction, popped);
    if (llvm::none_of(popped, isMarked)) return kOther;
    if (opcode == Getfield || opcode == Putfield) return access(method, instruction, popped);
    const bool onlyLooksInside = (opcode >= Iaload && opcode <= Saload) || (opcode >= Iastore && opcode <= Sastore) ||
                                 opcode == Arraylength || opcode == Ifnull || opcode == Ifnonnull ||
                                 opcode == Instanceof;
    hasEscaped |= !onlyLooksInside || llvm::any_of(popped.subspan(1), isMarked);
    return kOther;
  }

  Marks access(const Method& method, const bytecode::Instruction& instruction, std::span<const Marks> popped) {
    const std::string_view name = method.revision->file->pool.memberRef(instruction.operand).name;
    Marks held = kOther;
    for (size_t part = 1; part < parts_.size(); ++part)
      if (parts_[part].field->name == name && (popped[0] & markOf(0)) != 0) held = markOf(part);
    if (instruction.opcode == Getfield) return held | (popped[0] & kOther);
    if (isMarked(held | popped[1])) hasEscaped |= popped[0] != markOf(0) || popped[1] != held;
    return kOther;
  }

  Marks call(const Method& from, const bytecode::Instruction& instruction, std::span<const Marks> popped) {
    if (instruction.opcode != Invokedynamic &&
        isHarmlessNative(from.revision->file->pool.memberRef(instruction.operand)))
      return kOther;
    const bool isOnObject = instruction.opcode != Invokestatic && !popped.empty() && popped[0] == markOf(0);
    const Method* callee =
        view_.classes.exactTargetAt(from, instruction.bci, isOnObject ? &parts_[0].allocation->type() : nullptr);
    if (hasEscaped || !callee || ClassView::bytecodeBytesOf(*callee) == 0 || callee->flags.isSynchronized() ||
        !view_.links.isLinked(*callee->holder) || depth_ == kDeepestCall) {
      hasEscaped = true;
      return kOther;
    }
    const std::pair key(callee, std::vector(popped.begin(), popped.end()));
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    // For a recursive call, which may give back anything that there is.
    results_[key] = callee->resultType == ir::BasicType::Reference ? markOf(parts_.size()) - 1 : kOther;
    ++depth_;
    const Marks result = follow(callee->latest(), key.second);
    --depth_;
    return results_[key] = result != 0 ? result : kOther;
  }

  View& view_;
  const std::vector<OwnObject::Part>& parts_;
  std::vector<InliningPath> paths_;
  std::map<std::pair<const Method*, std::vector<Marks>>, Marks> results_;
  size_t depth_ = 0;
};

} // namespace

std::optional<std::vector<std::optional<size_t>>> proveConfined(Scope& root, uint32_t bci, const OwnObject& object) {
  Tracker tracker(root, object);
  std::vector<Marks> marks;
  tracker.follow(root.method, std::vector(root.method.argumentSlots, kOther), bci, &marks);
  if (tracker.hasEscaped) return std::nullopt;
  std::vector<std::optional<size_t>> held;
  for (const auto [kind, mark] : llvm::zip(root.body.flow().slotsAt(bci), marks)) {
    const bool holdsPart = kind == bytecode::SlotKind::Reference && isMarked(mark);
    if (holdsPart && !std::has_single_bit(mark)) return std::nullopt;
    held.push_back(holdsPart ? std::optional<size_t>(std::countr_zero(mark) - 1) : std::nullopt);
  }
  return held;
}

} // namespace hunch::optimizer
