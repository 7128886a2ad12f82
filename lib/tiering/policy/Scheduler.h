#pragma once

#include "tiering/aot/AotCache.h"
#include "tiering/detectors/Detector.h"
#include "tiering/policy/LoadedProfile.h"
#include "tiering/policy/Policy.h"

namespace hunch::deopt {
struct Deoptimization;
}

namespace hunch::tiering {

class Compilers;
class InstalledCode;

/// Answers the reports of counters and of traps. It works out a method's Situation, has `decide` choose its next tier,
/// asks for that code, and says when the method is to report again.
class Scheduler {
public:
  /// The last two are set, if at all, before `start`.
  Scheduler(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories, Compilers& compilers,
            std::optional<LoadedProfile>& loaded, std::optional<AotCache>& cache);

  /// Until this, nothing is compiled.
  void start();
  /// Null until then.
  Detector* detector() const { return isCompiling_ ? detector_.get() : nullptr; }

  /// `loop` is the bci of the loop head, at a back edge. Only then may `reporting` be for a guest position.
  void onReport(runtime::Thread& thread, runtime::MethodVersion& reporting, std::optional<uint32_t> loop);
  /// As Executor::reportBackEdges.
  const runtime::CompiledCode* onBackEdges(runtime::Thread& thread, runtime::MethodVersion& version, uint32_t bci);
  void onDeoptimization(const deopt::Deoptimization& event);

private:
  Situation assess(runtime::MethodVersion& version, const MethodHistory& history, bool isAtBackEdge,
                   LoadedProfile::Advice advice);
  /// `longest` bounds the distance to it.
  void scheduleReport(runtime::MethodVersion& version, const MethodHistory& history, const Situation& now,
                      const Decision& decision, uint64_t longest);
  void judgeGuestLoop(runtime::MethodVersion& version, const MethodHistory& history, Situation& now);
  /// For a version that follows its guest: baseline code is to run only while there is no more to profile.
  void chooseProfiling(runtime::MethodVersion& version, const Situation& now, const Decision& decision);

  runtime::Engine& engine_;
  const Flags& flags_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  Compilers& compilers_;
  std::optional<LoadedProfile>& loaded_;
  std::optional<AotCache>& cache_;
  std::unique_ptr<Detector> detector_;
  std::atomic<bool> isCompiling_ = false;
};

} // namespace hunch::tiering
