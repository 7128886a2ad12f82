#pragma once

#include "profile/Counters.h"
#include "runtime/classes/Method.h"
#include <functional>

// A helper such as HashMap.hash meets every class in the program, though each of its callers may pass only one. So a
// hot call of a method that is marked as shared gets its *own version* of that method, with a profile and machine code
// that serve no other call. The calls inside such a version get versions of their own too, wherever types could differ.
//
// Under a version for a guest function, every call of the language's own methods gets one, so that each node of a tree
// and each guest instruction has a profile of its own.
//
// Only the tiers that profile look for these versions. The optimizer inlines them.

namespace hunch::profile {

/// What one call runs when it reaches one callee.
struct ContextLink {
  /// Null once it has been unloaded. The link then stays as a tombstone, so that a call cannot go on making versions
  /// for one short-lived class after another.
  std::atomic<runtime::Method*> callee;
  /// `own`, or the callee's main version if the profile of `own` is complete or there is none.
  std::atomic<runtime::MethodVersion*> target;
  runtime::MethodVersion* own;
  ContextLink* next;
  /// Of a callee whose arguments are recorded. Its observer is then the first target.
  class ObservedCall* observed = nullptr;
};

inline bool mayRunOwnVersion(const runtime::MethodVersion& caller, const runtime::Method& callee) {
  return caller.isForCall() || caller.isInGuest ||
         callee.sharing.load(std::memory_order_relaxed) != runtime::Sharing::None;
}

/// What the call at `bci` is to run, where mayRunOwnVersion holds. Makes the call its own version once that is worth
/// it. Never collects.
runtime::MethodVersion& selectForContext(runtime::MethodVersion& caller, uint32_t bci, runtime::Method& callee,
                                         ContextLinks& links);

/// Gives the call its own version of `callee`, whether or not it has earned one yet. Null if there can be none.
runtime::MethodVersion* ensureOwnVersion(runtime::MethodVersion& caller, uint32_t bci, runtime::Method& callee);

/// Null if the call has no link for the callee.
ContextLink* findContext(runtime::MethodVersion& caller, uint32_t bci, const runtime::Method& callee);

/// Whether a call under a guest function gains from its own version of this method.
bool isProfiledForGuest(runtime::Method& callee);

/// Visits the version if it has bytecode and a profile, and then likewise those that were made for its calls, its
/// positions and its objects.
void forEachProfiledVersion(runtime::MethodVersion& version, const std::function<void(runtime::MethodVersion&)>& visit);

/// Has the call for which `own` was made run it, or else the main version.
void routeContext(runtime::MethodVersion& own, bool toOwn);

} // namespace hunch::profile
