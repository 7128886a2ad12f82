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
  const size_t bytes = masm.layOut();
  uint8_t* memory = unit.codeCache.allocate(bytes);
  if (!memory) return Bailout{Bailout::Kind::CodeCacheFull};

  runtime::CompiledCode& code = *unit.result.code;
  code.version = &unit.root.version;
  code.tier = unit.tier;
  code.entry = memory;
  code.memory = {memory, bytes};
  code.dependencies = unit.links.dependencies();
  code.unlinkedExitsLeft = static_cast<int32_t>(kUnlinkedExits + (unit.root.code.size() / kBytesForEachUnlinkedExit));
  masm.copyTo(code.memory);
  for (runtime::BaselineCall& call : code.baselineCalls) call.returnOffset = masm.finalOffset(call.returnOffset);
  std::ranges::sort(code.baselineCalls, {}, &runtime::BaselineCall::returnOffset);
  for (runtime::LoopEntry& loop : code.loopEntries) loop.offset = masm.finalOffset(loop.offset);
  code.faultExits = unit.exits.faultExits();
  code.map.ranges = masm.finalRanges();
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
