#include "profile/Contexts.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "heap/metadata/LowMemory.h"
#include "heap/metadata/MetadataArena.h"
#include "profile/MethodProfile.h"
#include "profile/ObservedCall.h"
#include "runtime/TailCalls.h"
#include "runtime/classes/Class.h"

namespace hunch::profile {

namespace {

using runtime::Method;
using runtime::MethodVersion;
using runtime::Sharing;

/// A new version starts cold, which costs more than it could save at a call that runs less often than this.
constexpr uint64_t kWarmCalls = 1000;
constexpr unsigned kMostLinks = 4;
constexpr unsigned kDeepestContext = 24;
/// A stream may have several stages of one kind, but recursion has no end.
constexpr unsigned kMostRepeats = 4;
constexpr size_t kLargestVersionedMethod = 1000;

bool callsThroughInterface(const bytecode::Code& code) {
  for (uint32_t bci = 0; bci < code.bytes.size(); bci = bytecode::decode(code.bytes, bci).next())
    if (bytecode::Opcode{code.bytes[bci]} == bytecode::Opcode::Invokeinterface) return true;
  return false;
}

bool canHaveVersions(const Method& callee) {
  return callee.code() && !callee.isCallerSensitive &&
         (callee.profilesEachCall || callee.code()->bytes.size() <= kLargestVersionedMethod);
}

bool deservesOwnVersion(const MethodVersion& caller, Method& callee) {
  if (!canHaveVersions(callee)) return false;
  unsigned depth = 0;
  unsigned repeats = 0;
  for (const MethodVersion* outer = &caller; outer; outer = outer->caller, ++depth) repeats += outer->method == &callee;
  if (depth > kDeepestContext || repeats >= (callee.sharing == Sharing::None ? kMostRepeats : 1)) return false;
  if (callee.sharing != Sharing::None) return true;

  // A callee that is not shared itself gets versions only inside a shared loop. Under a short call, its version would
  // be too far down to be inlined.
  const MethodVersion* loop = &caller;
  while (!loop->isMain() && loop->method->sharing != Sharing::Loop) loop = loop->caller;
  if (loop->isMain()) return false;
  return callsThroughInterface(*callee.code()) || MethodProfile::of(callee.main).hasCallWithReceivers(2);
}

} // namespace

MethodVersion& selectForContext(MethodVersion& caller, uint32_t bci, Method& callee, ContextLinks& links) {
  ContextLink* first = links.load(std::memory_order_acquire);
  unsigned count = 0;
  for (const ContextLink* link = first; link; link = link->next, ++count)
    if (link->callee == &callee) return *link->target;
  if (count >= kMostLinks) return callee.main;
  if (caller.isMain() && callee.sharing == Sharing::Call && !callee.profilesEachCall &&
      MethodProfile::of(caller).callsAt(bci) < kWarmCalls)
    return callee.main;
  if (heap::lowMemoryLevel() != heap::LowMemoryLevel::Ample) return callee.main;

  heap::MetadataArena& arena = caller.metadata();
  auto* link = arena.create<ContextLink>(&callee, &callee.main, nullptr, first);
  // An observer's frame stays for the whole call, so a cycle of tail calls through one would fill the stack.
  const bool mayCycle = callee.makesTailCalls && runtime::isTailCall(*caller.method, bci, &callee);
  if (callee.sharing == Sharing::Observed && !mayCycle) {
    link->observed = arena.create<ObservedCall>(runtime::CodePosition{&caller, bci}, callee);
    link->target = &link->observed->observer().main;
  } else if (callee.sharing != Sharing::Observed && deservesOwnVersion(caller, callee)) {
    link->target = link->own = &createVersion(callee, caller, bci);
  }
  return links.compare_exchange_strong(first, link) ? *link->target : callee.main;
}

MethodVersion* ensureOwnVersion(MethodVersion& caller, uint32_t bci, Method& callee) {
  if (!canHaveVersions(callee) || callee.sharing == Sharing::Observed) return nullptr;
  ContextLinks& links = MethodProfile::of(caller).linksAt(bci);
  ContextLink* first = links.load(std::memory_order_acquire);
  if (const ContextLink* link = findContext(caller, bci, callee); link && link->own) return link->own;
  // The new link comes first in the list, so it hides an older one that has no version.
  MethodVersion& own = createVersion(callee, caller, bci);
  auto* link = caller.metadata().create<ContextLink>(&callee, &own, &own, first);
  return links.compare_exchange_strong(first, link) ? &own : nullptr;
}

ContextLink* findContext(MethodVersion& caller, uint32_t bci, const Method& callee) {
  ContextLink* link = MethodProfile::of(caller).linksAt(bci).load(std::memory_order_acquire);
  while (link && link->callee != &callee) link = link->next;
  return link;
}

void forEachProfiledVersion(MethodVersion& version, const std::function<void(MethodVersion&)>& visit) {
  if (!version.body || !version.profile) return;
  visit(version);
  const std::span<const uint8_t> code = version.code().bytes;
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::decode(code, bci).next())
    if (bytecode::isInvoke(bytecode::Opcode{code[bci]}))
      for (const ContextLink* link = MethodProfile::of(version).linksAt(bci); link; link = link->next)
        if (link->own) forEachProfiledVersion(*link->own, visit);
}

void routeContext(MethodVersion& own, bool toOwn) {
  findContext(*own.caller, own.callerBci, *own.method)->target = toOwn ? &own : &own.method->main;
}

} // namespace hunch::profile
