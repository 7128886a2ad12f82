// The sign is a call with many receivers. Copying helps if the receiver is the caller's choice, which it is in two
// cases:
//
//     HashMap.hash(key)           key.hashCode()           the receiver is a parameter
//     a stage of a stream         downstream.accept(x)     a loop further out calls its own parameter, which leads here
//
// It would not help the nodes of a tree that call their children, and neither case covers those.

#include "tiering/policy/SharedMethods.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Receivers.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/frames/StackTrace.h"

namespace hunch::tiering {

namespace {

using profile::MethodProfile;
using runtime::Method;
using runtime::Sharing;
using runtime::StackTraceEntry;

constexpr unsigned kManyReceivers = 3;
constexpr size_t kFramesToLoop = 8;
constexpr size_t kFramesAboveLoop = 10;
constexpr uint64_t kLongLoopIterations = 8;

/// Whether `holds` for the bci of some call whose receiver is a parameter other than `this`.
bool callsParameter(const Method& method, const std::function<bool(uint32_t)>& holds) {
  if (!method.code) return false;
  return std::ranges::any_of(
      bytecode::findReceivers(*method.code, method.holder->file->pool).uses, [&](const auto& use) {
        return use.local && *use.local < method.argumentSlots && (method.isStatic() || *use.local != 0) &&
               bytecode::isInvoke(use.instruction.opcode) && holds(use.instruction.bci);
      });
}

bool hasLongLoops(Method& method) {
  const MethodProfile& profile = MethodProfile::of(method);
  return profile.backEdges.count > kLongLoopIterations * std::max<uint64_t>(profile.invocations.count, 1);
}

} // namespace

std::vector<const Method*> findSharedMethods(runtime::Thread& thread, Method& method) {
  MethodProfile& profile = MethodProfile::of(method);
  if (!profile.hasCallWithReceivers(kManyReceivers)) return {};
  std::vector<StackTraceEntry> frames;
  runtime::walkContexts(thread, [&](const StackTraceEntry& entry) {
    frames.push_back(entry);
    return frames.size() < kFramesToLoop + kFramesAboveLoop;
  });

  const auto leadsHere = [&](const StackTraceEntry& frame) {
    if (&frame == frames.data())
      return callsParameter(method, [&](uint32_t bci) { return profile.hasReceivers(bci, kManyReceivers); });
    return frame.method->code && hasLongLoops(*frame.method) &&
           callsParameter(*frame.method, [&](uint32_t bci) { return bci == frame.bci; });
  };
  const auto searched = std::span(frames).first(std::min(frames.size(), kFramesToLoop));
  const auto index = static_cast<size_t>(std::ranges::find_if(searched, leadsHere) - searched.begin());
  if (index == searched.size()) return {};
  Method& seed = *frames[index].method;
  const Sharing sharing = hasLongLoops(seed) ? Sharing::Loop : Sharing::Call;

  std::vector<const Method*> looping;
  const auto mark = [&](Method& shared) {
    if (shared.sharing >= sharing || shared.sharing == Sharing::Observed || !shared.code || shared.argumentCount == 0)
      return;
    shared.sharing = sharing;
    if (sharing == Sharing::Loop) looping.push_back(&shared);
  };
  mark(seed.original());
  // A copy that is no clearer than its original has a caller that is shared too.
  Method* outermost = &seed;
  while (outermost->contextCaller) outermost = outermost->contextCaller;
  if (seed.copyOf && (sharing == Sharing::Loop || outermost->holder->loader->isBoot())) mark(*outermost);
  // The library's loops lie many calls below the program, too many to find one by one.
  const auto isInLibrary = [&](size_t at) { return at < frames.size() && frames[at].method->holder->loader->isBoot(); };
  for (size_t at = index; sharing == Sharing::Loop && isInLibrary(at); ++at) mark(frames[at].method->original());
  return looping;
}

} // namespace hunch::tiering
