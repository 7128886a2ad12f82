// What tiers 2 and 3 add to tier 1.
#include "baseline/x86_64/MethodCompiler.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "support/Flags.h"

namespace hunch::baseline {

using profile::HeatCounter;
using profile::TypeCounts;

void MethodCompiler::tick(bool isBackEdge, llvm::function_ref<Label()> overflow) {
  if (tier_ == 1) return;
  const profile::MethodProfile& profile = root_.profile;
  const HeatCounter& counter = tier_ == 2 ? (isBackEdge ? profile.unprofiledBackEdges : profile.unprofiledInvocations)
                                          : (isBackEdge ? profile.backEdges : profile.invocations);
  mov(rax, qword[at(&counter.count)]);
  inc(rax);
  mov(qword[at(&counter.count)], rax);
  cmp(rax, qword[at(&counter.reportAt)]);
  jump(Condition::AboveOrEqual, overflow());
}

/// The interpreter makes the report, by its own counters. It counts a call that it is handed, but not a back edge.
void MethodCompiler::askForReport(bool isBackEdge) {
  const HeatCounter& counter = isBackEdge ? root_.profile.backEdges : root_.profile.invocations;
  if (tier_ == 2) mov(qword[at(&counter.reportAt)], 0);
  if (tier_ == 3 && !isBackEdge) dec(qword[at(&counter.count)]);
}

Xbyak::RegExp MethodCompiler::counters() const {
  return at(&scope_->profile) + scope_->profile.offsetAt(instruction().bci);
}

void MethodCompiler::count(size_t offset) {
  if (tier_ == 3) inc(qword[counters() + offset]);
}

/// The callee is `known`, or else in rax. Leaves in rax the copy of it that this call runs, or the callee. Returns
/// false, having done nothing, where no call runs a copy.
bool MethodCompiler::selectForContext(const Method* known) {
  const bool isObserved = known && known->sharing == runtime::Sharing::Observed;
  if (tier_ == 1 || (!isObserved && (!flags_.UseContextProfiles || (known && !known->code())))) return false;
  if (known) mov(eax, addressOf(known));
  const profile::ContextLinks& links = root_.profile.linksAt(instruction().bci);
  const Label done = newLabel();
  const Label search = outOfLine(done, [&] {
    aroundCall([&] {
      mov(edi, addressOf(&root_.version));
      mov(esi, instruction().bci);
      mov(edx, eax);
      mov(ecx, addressOf(&links));
      mov(rax, reinterpret_cast<uintptr_t>(&profile::selectForContext));
      call(rax);
    });
  });
  const Label tryFirstLink = outOfLine(done, [&] {
    mov(rcx, qword[at(&links)]);
    test(ecx, ecx);
    jump(Condition::Equal, search);
    cmp(rax, qword[rcx + offsetof(profile::ContextLink, callee)]);
    jump(Condition::NotEqual, search);
    mov(rax, qword[rcx + offsetof(profile::ContextLink, target)]);
  });
  if (!root_.version.isMain()) {
    jump(tryFirstLink);
  } else {
    // Tier 2 does not count its calls, so it could never tell that one is warm.
    const runtime::Sharing least = tier_ == 2 ? runtime::Sharing::Loop : runtime::Sharing::Call;
    cmp(byte[rax + offsetof(Method, sharing)], static_cast<uint8_t>(least));
    jump(Condition::AboveOrEqual, tryFirstLink);
  }
  bind(done);
  return true;
}

void MethodCompiler::recordType(const Reg64& object) {
  if (tier_ != 3) return;
  const Xbyak::RegExp counts = counters();
  const Label done = newLabel();
  mov(eax, classIn(object));
  cmp(eax, dword[counts + offsetof(TypeCounts, classes)]);
  jump(Condition::NotEqual, outOfLine(done, [&] {
         mov(ecx, counts.getDisp());
         callOutside(routines_.recordType);
       }));
  inc(qword[counts + offsetof(TypeCounts, counts)]);
  bind(done);
}

} // namespace hunch::baseline
