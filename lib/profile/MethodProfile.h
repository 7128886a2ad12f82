#pragma once

#include "bytecode/Opcodes.h"
#include "profile/Counters.h"
#include "runtime/classes/Method.h"
#include "support/TrapReason.h"

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

namespace hunch::profile {

/// Whether such an instruction has TypeCounts.
bool recordsTypes(bytecode::Opcode opcode);

bool hasCounters(bytecode::Opcode opcode);

/// A counter that asks for a report when it reaches a given value.
struct HeatCounter {
  uint64_t count = 0;
  uint64_t reportAt = 0;

  bool tick() { return ++count >= reportAt; }
  void reportAfter(uint64_t events) { reportAt = count + events; }
};

/// An instruction that has counters, and the word at which they start.
struct Site {
  uint32_t bci;
  uint32_t word;
};

/// The counters of a method's instructions, as they were at one moment.
class ProfileSnapshot {
public:
  struct Receiver {
    runtime::Class* type;
    uint64_t count;
  };

  struct Types {
    std::vector<Receiver> receivers; ///< Most frequent first.
    uint64_t others = 0;
    uint64_t nulls = 0;
    uint64_t total = 0; ///< Without the nulls.
  };

  uint64_t invocations() const { return invocations_; }
  BranchCounts branchAt(uint32_t bci) const { return *at<BranchCounts>(bci); }
  uint64_t caseCountAt(uint32_t bci, uint32_t index) const;
  uint64_t callCountAt(uint32_t bci) const;
  Types typesAt(uint32_t bci) const;
  /// Every class that it names. The snapshot does not keep them alive.
  void forEachClass(const std::function<void(const runtime::Class&)>& visit) const;
  /// How often any instruction ran, going by the next one that has counters.
  uint64_t estimateRunsAt(uint32_t bci) const;

  /// Whether a bet of this kind has been lost at this instruction, or would have been.
  bool hasTrapped(uint32_t bci, TrapReason reason) const;
  /// The instructions for which that is so.
  size_t countTraps(TrapReason reason) const;

  /// As plain numbers, for another run. `numberOf` gives one above 0 for each class.
  std::vector<uint64_t> flatten(const std::function<uint32_t(const runtime::Class&)>& numberOf) const;
  /// The reverse, or nothing if the numbers do not suit the profile. A row for whose number `classOf` has no class
  /// counts among the others.
  static std::optional<ProfileSnapshot> unflatten(const class MethodProfile& profile, std::span<const uint64_t> numbers,
                                                  const std::function<const runtime::Class*(uint32_t)>& classOf);

private:
  friend class MethodProfile;

  template <class T>
  const T* at(uint32_t bci) const {
    return reinterpret_cast<const T*>(wordsAt(bci));
  }
  const uint64_t* wordsAt(uint32_t bci) const;
  std::span<const Site> sites() const;

  const class MethodProfile* source_ = nullptr;
  uint64_t invocations_ = 0;
  std::vector<uint64_t> words_;
  std::vector<Site> sparseSites_;
  std::vector<uint64_t> wholeWords_; ///< If some are hidden.
  std::vector<uint32_t> traps_;
};

/// All that has been observed of one version of a method. The counters of its instructions follow it in memory.
///
/// That of a guest position is sparse: few of the instructions ever run for it, and each gets its counters when it
/// first does.
class MethodProfile {
public:
  /// Makes the profile at first use. Any thread may ask, in any state.
  static MethodProfile& of(runtime::MethodVersion& version);

  explicit MethodProfile(const runtime::MethodVersion& version);

  HeatCounter invocations;
  HeatCounter backEdges;
  /// Tier 2 counts apart, so that the two above stay in proportion to the counters of the instructions.
  HeatCounter unprofiledInvocations;
  HeatCounter unprofiledBackEdges;

  /// Of a pure method's main version, once a call has been observed: see ObservedCall.h.
  std::atomic<class ValueTable*> results = nullptr;

  /// Of a version that follows its guest: see GuestPositions.h.
  std::atomic<class GuestPositions*> positions = nullptr;
  /// How many of its guest's positions have run, and of the calls under it have versions. A measure of its size.
  std::atomic<uint32_t> parts = 0;
  /// Of a version that follows its guest: tier-4 code is on its way, so its loops need be profiled no further.
  std::atomic<bool> awaitsCode = false;
  /// Of a guest position: the latest one to follow it.
  std::atomic<runtime::MethodVersion*> nextPosition = nullptr;
  /// Of a guest position: there is tier-4 code that starts at it.
  std::atomic<bool> hasLoopCode = false;
  /// Of its drafts, since they got hot.
  std::atomic<uint32_t> draftReports = 0;
  /// The latest tier-4 code to take its calls replaced a draft.
  std::atomic<bool> wasPolished = false;
  /// Those of each of its TypeCounts.
  const unsigned typeRows;

  bool hasCounters() const { return !sites_.empty(); }
  /// All that any tier has counted.
  uint64_t events() const { return invocations.count + backEdges.count + unprofiledEvents() + draftReports; }
  uint64_t unprofiledEvents() const { return unprofiledInvocations.count + unprofiledBackEdges.count; }
  /// Has the next invocation and the next back edge reported, in whichever tier counts them.
  void reportSoon();

  /// The distance in bytes from this profile to the counters of the instruction at `bci`; 0 if it has none.
  /// Not for a sparse profile.
  uint32_t offsetAt(uint32_t bci) const;

  template <class T>
  T& liveAt(uint32_t bci) {
    return *reinterpret_cast<T*>(countersAt(bci));
  }
  /// Whether each guest position has counters of its own for the instruction. Otherwise the whole version has them.
  bool isKeptByPosition(uint32_t bci) const;
  uint64_t* countersAt(uint32_t bci);
  /// Calls `visit` with each version that was made for one of its calls or positions.
  void forEachPart(const std::function<void(runtime::MethodVersion&)>& visit);

  ContextLinks& linksAt(uint32_t bci);
  uint64_t callsAt(uint32_t bci);
  /// Whether the instruction is a call that has met at least so many classes.
  bool hasReceivers(uint32_t bci, unsigned classes);
  bool hasCallWithReceivers(unsigned classes);

  void recordTrap(uint32_t bci, TrapReason reason);
  std::vector<std::pair<uint32_t, TrapReason>> traps() const;

  /// Once a path has been recorded, a snapshot has no count for the branches and cases that are on none.
  ProfileSnapshot snapshot() const;

  /// Adds the branches and cases that have been taken since `before` to the recorded paths.
  void recordPathSince(const ProfileSnapshot& before);
  /// Makes snapshots whole again, for good.
  void stopRecordingPaths();

  /// Forgets the classes that are being unloaded, here and in the versions that were made for its calls.
  void forgetDyingClasses();

  /// Forgets all that was observed.
  void clear();

private:
  friend class ProfileSnapshot;

  /// Its counters follow it, after a word for a call's links.
  struct SparseSite {
    SparseSite* next;
    uint64_t bci;

    uint64_t* counters() { return reinterpret_cast<uint64_t*>(this + 1) + 1; }
  };

  bool isSparse() const { return version_.isForPosition(); }
  /// With the bci and the counters of each instruction that has any.
  void forEachLiveSite(const std::function<void(uint32_t, uint64_t*)>& visit) const;
  void copySparseSites(ProfileSnapshot& snapshot) const;
  void hideUnrecordedEdges(ProfileSnapshot& snapshot) const;
  uint64_t* words() const { return reinterpret_cast<uint64_t*>(const_cast<MethodProfile*>(this) + 1); }

  const runtime::MethodVersion& version_;
  std::vector<Site> sites_;
  std::atomic<SparseSite*> sparseSites_ = nullptr;
  uint32_t wordCount_ = 0;
  mutable std::mutex mutex_;     ///< For the rest.
  std::vector<uint32_t> traps_;  ///< Sorted pairs of bci and reason.
  std::vector<bool> isRecorded_; ///< By word; empty unless a path has been recorded.
  bool recordsPaths_ = true;
};

} // namespace hunch::profile
