#include "baseline/Compiler.h"

#include "baseline/x86_64/Frames.h"
#include "baseline/x86_64/Walker.h"
#include "runtime/code/CodeCache.h"

namespace hunch::baseline {

using codegen::Bailout;

namespace {

/// The state of the whole stack is copied at each branch.
constexpr unsigned kMaxStackSlots = 512;
/// Compiling again costs about as much as this many exits, and one more for each few bytes.
constexpr size_t kUnlinkedExits = 16;
constexpr size_t kBytesForEachUnlinkedExit = 8;

/// Copies the code into the code cache, and completes its tables.
codegen::Outcome<Result> finish(Unit& unit) {
  Assembler& masm = unit.masm;
  runtime::CompiledCode& code = *unit.result.code;
  if (!masm.placeIn(unit.codeCache, code)) return Bailout{Bailout::Kind::CodeCacheFull};
  code.version = &unit.root.version;
  code.tier = unit.tier;
  code.dependencies = unit.links.dependencies();
  code.unlinkedExitsLeft = static_cast<int32_t>(kUnlinkedExits + (unit.root.code.size() / kBytesForEachUnlinkedExit));
  for (runtime::BaselineCall& call : code.baselineCalls) call.returnOffset = masm.finalOffset(call.returnOffset);
  std::ranges::sort(code.baselineCalls, {}, &runtime::BaselineCall::returnOffset);
  for (runtime::LoopEntry& loop : code.loopEntries) loop.offset = masm.finalOffset(loop.offset);
  code.faultExits = unit.exits.faultExits();
  return std::move(unit.result);
}

} // namespace

Compiler::Compiler(const codegen::Intrinsics& intrinsics, const Routines& routines)
    : intrinsics_(intrinsics), routines_(routines),
      scratch_(std::make_unique_for_overwrite<uint8_t[]>(Assembler::kScratchBytes)) {}

codegen::Outcome<Result> Compiler::compile(MethodVersion& version, int tier) {
  if (version.code().maxStack > kMaxStackSlots) return Bailout::refused("the operand stack is too deep");
  Unit unit(scratch_.get(), intrinsics_, routines_, version, tier);
  Frames(unit).compilePrologue();
  Walker(unit).compileScope();
  if (unit.isAbandoned) return Bailout::refused("the code is too large");
  unit.exits.compileTails();
  Frames(unit).patchFrameSize();
  return finish(unit);
}

} // namespace hunch::baseline
