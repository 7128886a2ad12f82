// Any class is refused or verified, and the frames of an accepted method agree along every edge. The input is a class
// file or assembly text, since mutated text reaches the typing rules far more often than mutated bytes do.

#include "bytecode/Assembler.h"
#include "bytecode/MethodFlow.h"
#include "bytecode/StackEffect.h"
#include "bytecode/Verifier.h"

using namespace hunch::bytecode;

namespace {

/// Mostly agrees, so that verification gets far.
class ArbitraryHierarchy final : public ClassHierarchy {
public:
  explicit ArbitraryHierarchy(std::string_view ownName) : ownName_(ownName) {}

  std::string_view ownName() const override { return ownName_; }
  std::optional<bool> isInterface(std::string_view name) override { return name.size() % 2 == 0; }
  std::optional<bool> isSubclass(std::string_view name, std::string_view superName) override {
    return name.size() == 2 ? std::nullopt : std::optional(name.size() != 3);
  }
  std::optional<bool> isInheritedProtected(const MemberRef& member) override { return member.name.size() == 5; }

private:
  std::string_view ownName_;
};

/// Runs one instruction forwards over the locals, as a check on the backward analysis that gave their kinds.
void checkLocals(const Code& code, const MethodFlow& flow, const Instruction& instruction) {
  std::vector<SlotKind> slots = flow.slotsAt(instruction.bci);
  const auto checkEdge = [&](uint32_t target) {
    const std::vector<SlotKind> needed = flow.slotsAt(target);
    flow.liveLocalsAt(target).forEach(
        [&](size_t slot) { HUNCH_CHECK(slots[slot] == needed[slot], "a live local is not set"); });
  };
  for (const ExceptionHandler& entry : code.handlers)
    if (entry.covers(instruction.bci)) checkEdge(entry.handler);
  const size_t local = instruction.operand;
  if (readsLocal(instruction.opcode)) {
    HUNCH_CHECK(slots[local] == localKindOf(instruction.opcode), "a load finds another kind");
  } else if (writesLocal(instruction.opcode)) {
    slots[local] = localKindOf(instruction.opcode);
    if (slotCount(slots[local]) == 2) slots[local + 1] = SlotKind::Dead;
    if (local > 0 && slotCount(slots[local - 1]) == 2) slots[local - 1] = SlotKind::Dead;
  }
  forEachTarget(code.bytes, instruction, checkEdge);
  if (fallsThrough(instruction.opcode)) checkEdge(instruction.next());
}

void check(std::vector<uint8_t> bytes) {
  const auto file = readClassFile(std::move(bytes));
  if (!file) return;
  ArbitraryHierarchy hierarchy(file->name);
  static_cast<void>(verifyClass(*file, hierarchy));
  for (const MethodInfo& method : file->methods) {
    if (!method.code) continue;
    const auto flow = analyzeFlow(*file, method);
    if (!flow) continue;
    const auto instructions = decodeAll(method.code->bytes);
    for (const Instruction& instruction : *instructions)
      if (flow->isReachable(instruction.bci)) checkLocals(*method.code, *flow, instruction);
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size >= 4 && readU4(data) == kClassFileMagic) {
    check({data, data + size});
  } else if (auto assembly = assemble({reinterpret_cast<const char*>(data), size}, "Fuzz.hasm")) {
    for (AssembledClass& assembled : assembly->classes) check(std::move(assembled.bytes));
  }
  return 0;
}
