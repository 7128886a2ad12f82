#pragma once

#include "profile/Counters.h"
#include "runtime/classes/Method.h"

// A helper such as HashMap.hash meets every class in the program, though each of its callers may pass only one. So a
// call of a method that is marked as shared runs a *copy* of it: another Method with the same bytecode, and with its
// own profile and machine code. The calls in a copy get copies too, wherever types could differ. Only the tiers that
// profile look for copies; the optimizer inlines them, and the program never sees one.

namespace hunch::profile {

/// What one call runs in place of one callee.
struct ContextLink {
  runtime::Method* callee;
  /// The copy, or the callee itself if the copy's profile is complete or there is none.
  std::atomic<runtime::Method*> target;
  runtime::Method* copy;
  ContextLink* next;
  /// Of a callee whose arguments are recorded. Its observer is then the first target.
  class ObservedCall* observed = nullptr;
};

inline bool mayRunCopy(const runtime::Method& caller, const runtime::Method& callee) {
  return caller.copyOf || callee.sharing.load(std::memory_order_relaxed) != runtime::Sharing::None;
}

/// What the call at `bci` is to run, where mayRunCopy holds. Makes a copy once that is worth it. Never collects.
runtime::Method& selectForContext(runtime::Method& caller, uint32_t bci, runtime::Method& callee, ContextLinks& links);

/// Gives the call a copy of `callee` whether or not it has earned one yet. Null if there can be none.
runtime::Method* ensureCopy(runtime::Method& caller, uint32_t bci, runtime::Method& callee);

/// Null if the call has no link for the callee.
ContextLink* findContext(runtime::Method& caller, uint32_t bci, const runtime::Method& callee);

/// Sends the calls that a copy was made for to it, or else to its original.
void routeContext(runtime::Method& copy, bool toCopy);

} // namespace hunch::profile
