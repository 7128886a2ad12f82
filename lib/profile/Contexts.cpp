#include "profile/Contexts.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "heap/metadata/LowMemory.h"
#include "heap/metadata/MetadataArena.h"
#include "profile/MethodProfile.h"
#include "profile/ObservedCall.h"
#include "runtime/Engine.h"
#include "runtime/TailCalls.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/guests/Specializations.h"
#include "support/Flags.h"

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
/// A recursion over data looks like one over a tree of nodes, so only these bound it.
constexpr unsigned kMostVersionsForObject = 4000;
constexpr unsigned kMostVersionsForPosition = 32;
constexpr unsigned kDeepestGuestContext = 100;

bool callsThroughInterface(const bytecode::Code& code) {
  for (uint32_t bci = 0; bci < code.bytes.size(); bci = bytecode::decode(code.bytes, bci).next())
    if (bytecode::Opcode{code.bytes[bci]} == bytecode::Opcode::Invokeinterface) return true;
  return false;
}

bool canHaveVersions(const Method& callee) {
  return callee.code() && !callee.isCallerSensitive && !callee.specializations &&
         (!callee.dispatchLoops || callee.forcesInline) &&
         (callee.profilesEachCall || callee.code()->bytes.size() <= kLargestVersionedMethod);
}

/// Counts the version, if there is room for it.
bool claimGuestVersion(MethodVersion& caller, const Method& callee) {
  unsigned depth = 0;
  MethodVersion* root = &caller;
  for (; root->isForCall(); root = root->caller, ++depth)
    if (root->method == &callee && callee.isStatic() && !callee.forcesInline) return false;
  std::atomic<uint32_t>& made = MethodProfile::of(*root).parts;
  if (depth > kDeepestGuestContext ||
      made >= (root->isForPosition() ? kMostVersionsForPosition : kMostVersionsForObject))
    return false;
  ++made;
  return true;
}

bool deservesOwnVersion(MethodVersion& caller, Method& callee) {
  if (!canHaveVersions(callee)) return false;
  if (caller.isInGuest && isProfiledForGuest(callee)) return claimGuestVersion(caller, callee);
  unsigned depth = 0;
  unsigned repeats = 0;
  for (const MethodVersion* outer = &caller; outer; outer = outer->caller, ++depth) repeats += outer->method == &callee;
  if (depth > kDeepestContext || repeats >= (callee.sharing == Sharing::None ? kMostRepeats : 1)) return false;
  if (callee.sharing != Sharing::None) return true;

  // A callee that is not shared itself gets versions only inside a shared loop. Under a short call, its version would
  // be too far down to be inlined.
  const MethodVersion* loop = &caller;
  while (loop->isForCall() && loop->method->sharing != Sharing::Loop) loop = loop->caller;
  if (!loop->isForCall()) return false;
  return callsThroughInterface(*callee.code()) || MethodProfile::of(callee.main).hasCallWithReceivers(2);
}

} // namespace

MethodVersion& selectForContext(MethodVersion& caller, uint32_t bci, Method& callee, ContextLinks& links) {
  ContextLink* first = links.load(std::memory_order_acquire);
  unsigned count = 0;
  for (const ContextLink* link = first; link; link = link->next, ++count)
    if (link->callee == &callee) return *link->target;
  if (count >= kMostLinks) return callee.main;
  if (!caller.isForCall() && callee.sharing == Sharing::Call && !callee.profilesEachCall &&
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

bool isProfiledForGuest(Method& callee) {
  return canHaveVersions(callee) && !callee.holder->loader->isBoot() && callee.primitive == runtime::Primitive::None &&
         callee.holder->engine->flags().UseContextProfiles && MethodProfile::of(callee.main).hasCounters();
}

void forEachProfiledVersion(MethodVersion& version, const std::function<void(MethodVersion&)>& visit) {
  if (runtime::Specializations* all = version.method->specializations;
      all && version.role == MethodVersion::Role::Main) {
    forEachProfiledVersion(all->cold, visit);
    for (MethodVersion* each : all->versions()) forEachProfiledVersion(*each, visit);
    return;
  }
  if (!version.body || !version.profile) return;
  visit(version);
  MethodProfile::of(version).forEachPart([&](MethodVersion& part) { forEachProfiledVersion(part, visit); });
}

void routeContext(MethodVersion& own, bool toOwn) {
  findContext(*own.caller, own.callerBci, *own.method)->target = toOwn ? &own : &own.method->main;
}

} // namespace hunch::profile
