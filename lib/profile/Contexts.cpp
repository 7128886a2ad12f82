#include "profile/Contexts.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "heap/LowMemory.h"
#include "profile/MethodProfile.h"
#include "profile/ObservedCall.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"

namespace hunch::profile {

namespace {

using runtime::Method;
using runtime::Sharing;

/// A copy starts cold, which costs more than it could save at a call that runs less often than this.
constexpr uint64_t kWarmCalls = 1000;
constexpr unsigned kMostLinks = 4;
constexpr unsigned kDeepestContext = 24;
/// A stream may have several stages of one kind, but recursion has no end.
constexpr unsigned kMostRepeats = 4;
constexpr size_t kLargestCopy = 1000;

bool callsThroughInterface(const bytecode::Code& code) {
  for (uint32_t bci = 0; bci < code.bytes.size(); bci = bytecode::decode(code.bytes, bci).next())
    if (bytecode::Opcode{code.bytes[bci]} == bytecode::Opcode::Invokeinterface) return true;
  return false;
}

bool canCopy(const Method& callee) {
  return callee.code && callee.code->bytes.size() <= kLargestCopy && !callee.isCallerSensitive;
}

bool isWorthCopying(Method& caller, Method& callee) {
  if (!canCopy(callee)) return false;
  unsigned depth = 0;
  unsigned repeats = 0;
  for (Method* outer = &caller; outer; outer = outer->contextCaller, ++depth) repeats += &outer->original() == &callee;
  if (depth > kDeepestContext || repeats >= (callee.sharing == Sharing::None ? kMostRepeats : 1)) return false;
  if (callee.sharing != Sharing::None) return true;
  // Below a short call, a copy would be too far down to be inlined.
  Method* root = &caller;
  while (root->contextCaller && root->original().sharing != Sharing::Loop) root = root->contextCaller;
  if (!root->copyOf) return false;
  return callsThroughInterface(*callee.code) || MethodProfile::of(callee).hasCallWithReceivers(2);
}

Method& makeCopy(Method& caller, uint32_t bci, Method& original) {
  Method& copy = *original.holder->engine->metadata().create<Method>();
  copy.holder = original.holder;
  copy.info = original.info;
  copy.code = original.code;
  copy.name = original.name;
  copy.descriptor = original.descriptor;
  copy.flags = original.flags;
  copy.isHidden = original.isHidden;
  copy.forcesInline = original.forcesInline;
  copy.forbidsInline = original.forbidsInline;
  copy.copyOf = &original;
  copy.contextCaller = &caller;
  copy.contextBci = bci;
  copy.prepare();
  return copy;
}

} // namespace

Method& selectForContext(Method& caller, uint32_t bci, Method& callee, ContextLinks& links) {
  ContextLink* first = links.load(std::memory_order_acquire);
  unsigned count = 0;
  for (const ContextLink* link = first; link; link = link->next, ++count)
    if (link->callee == &callee) return *link->target;
  if (count >= kMostLinks) return callee;
  if (!caller.copyOf && callee.sharing == Sharing::Call && MethodProfile::of(caller).callsAt(bci) < kWarmCalls)
    return callee;
  if (heap::lowMemoryLevel() != heap::LowMemoryLevel::Ample) return callee;
  heap::MetadataArena& arena = caller.holder->engine->metadata();
  auto* link = arena.create<ContextLink>(&callee, &callee, nullptr, first);
  if (callee.sharing == Sharing::Observed) {
    link->observed = arena.create<ObservedCall>(runtime::CodePosition{&caller, bci}, callee);
    link->target = &link->observed->observer();
  } else if (isWorthCopying(caller, callee)) {
    link->target = link->copy = &makeCopy(caller, bci, callee);
  }
  return links.compare_exchange_strong(first, link) ? *link->target : callee;
}

Method* ensureCopy(Method& caller, uint32_t bci, Method& callee) {
  if (!canCopy(callee) || callee.sharing == Sharing::Observed) return nullptr;
  ContextLinks& links = MethodProfile::of(caller).linksAt(bci);
  ContextLink* first = links.load(std::memory_order_acquire);
  if (const ContextLink* link = findContext(caller, bci, callee); link && link->copy) return link->copy;
  // It hides a link that has no copy.
  Method& copy = makeCopy(caller, bci, callee);
  auto* link = caller.holder->engine->metadata().create<ContextLink>(&callee, &copy, &copy, first);
  return links.compare_exchange_strong(first, link) ? &copy : nullptr;
}

ContextLink* findContext(Method& caller, uint32_t bci, const Method& callee) {
  ContextLink* link = MethodProfile::of(caller).linksAt(bci).load(std::memory_order_acquire);
  while (link && link->callee != &callee) link = link->next;
  return link;
}

void routeContext(Method& copy, bool toCopy) {
  findContext(*copy.contextCaller, copy.contextBci, *copy.copyOf)->target = toCopy ? &copy : copy.copyOf;
}

} // namespace hunch::profile
