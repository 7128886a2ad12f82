// The sign is a call with many receivers. A version for each caller helps if the receiver is the caller's choice, which
// it is in two cases:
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
using runtime::CodePosition;
using runtime::Method;
using runtime::MethodVersion;
using runtime::Sharing;

constexpr unsigned kManyReceivers = 3;
constexpr size_t kFramesToLoop = 8;
constexpr size_t kFramesAboveLoop = 10;
constexpr uint64_t kLongLoopIterations = 8;

/// Whether `holds` for the bci of some call whose receiver is a parameter other than `this`.
bool callsParameter(const Method& method, const std::function<bool(uint32_t)>& holds) {
  if (!method.code()) return false;
  return std::ranges::any_of(
      bytecode::findReceivers(*method.code(), method.revision->file->pool).uses, [&](const auto& use) {
        return use.local && *use.local < method.argumentSlots && (method.isStatic() || *use.local != 0) &&
               bytecode::isInvoke(use.instruction.opcode) && holds(use.instruction.bci);
      });
}

bool hasLongLoops(MethodVersion& version) {
  const MethodProfile& profile = MethodProfile::of(version);
  return profile.backEdges.count > kLongLoopIterations * std::max<uint64_t>(profile.invocations.count, 1);
}

} // namespace

std::vector<const MethodVersion*> findSharedMethods(runtime::Thread& thread, MethodVersion& version) {
  MethodProfile& profile = MethodProfile::of(version);
  if (!profile.hasCallWithReceivers(kManyReceivers)) return {};

  std::vector<CodePosition> frames;
  runtime::walkVersions(thread, [&](CodePosition frame, uint8_t) {
    frames.push_back(frame);
    return frames.size() < kFramesToLoop + kFramesAboveLoop;
  });
  const auto leadsHere = [&](const CodePosition& frame) {
    if (&frame == frames.data())
      return callsParameter(*version.method, [&](uint32_t bci) { return profile.hasReceivers(bci, kManyReceivers); });
    return frame.version->body && hasLongLoops(*frame.version) &&
           callsParameter(frame.method(), [&](uint32_t bci) { return bci == frame.bci; });
  };
  const auto searched = std::span(frames).first(std::min(frames.size(), kFramesToLoop));
  const auto index = static_cast<size_t>(std::ranges::find_if(searched, leadsHere) - searched.begin());
  if (index == searched.size()) return {};

  MethodVersion& seed = *frames[index].version;
  const Sharing sharing = hasLongLoops(seed) ? Sharing::Loop : Sharing::Call;
  std::vector<const MethodVersion*> looping;
  const auto mark = [&](Method& shared) {
    if (shared.sharing >= sharing || shared.sharing == Sharing::Observed || !shared.code() || shared.argumentCount == 0)
      return;
    shared.sharing = sharing;
    if (sharing == Sharing::Loop) looping.push_back(&shared.main);
  };
  mark(*seed.method);

  // A version that was made for one call may still meet many classes. They then come from the callers of its caller,
  // which needs versions too: `HashMap.hash` has one for `HashMap.get`, but every map in the program calls that.
  const MethodVersion* outermost = &seed;
  while (outermost->isForCall()) outermost = outermost->caller;
  if (seed.isForCall() && (sharing == Sharing::Loop || outermost->method->holder->loader->isBoot()))
    mark(*outermost->method);

  // The library's loops lie many calls below the program, too many to find one by one.
  const auto isInLibrary = [&](size_t at) {
    return at < frames.size() && frames[at].method().holder->loader->isBoot();
  };
  for (size_t at = index; sharing == Sharing::Loop && isInLibrary(at); ++at) mark(frames[at].method());
  return looping;
}

} // namespace hunch::tiering
