#pragma once

#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "tiering/events/Reporter.h"
#include "tiering/policy/MethodHistory.h"

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_set>

namespace hunch::interpreter {
class Interpreter;
}

namespace hunch::tiering {

/// Which code is in use for which method, and what it assumes. Its lock is never held across a safepoint, and a
/// pointer to code is good until the next one.
class InstalledCode {
public:
  /// Called before anything can run the code.
  using Announce = std::function<void(const runtime::CompiledCode&)>;

  InstalledCode(runtime::Engine& engine, const interpreter::Interpreter& interpreter, MethodHistories& histories,
                const Reporter& reporter)
      : engine_(engine), interpreter_(interpreter), histories_(histories), reporter_(reporter) {}

  // The caller of these two is in the Stopped state. They drop the code, and return false, if an assumption
  // has broken during its compilation.
  bool installBaseline(std::unique_ptr<runtime::CompiledCode> code, const Announce& announce);
  /// `replaces` is as in a CompileTask. The code is also dropped if that draft has been retired, since it may have made
  /// the same bets.
  bool installOptimized(std::unique_ptr<runtime::CompiledCode> code, uint32_t replaces, const Announce& announce);
  /// Lets no further call or loop enter the code.
  void retire(runtime::CompiledCode& code);

  /// Retires the tier-4 code that calls one of these versions without having inlined it.
  void retireCallersOf(std::span<const runtime::MethodVersion* const> callees);

  /// The version gives up folding its guest, and has to get hot again as a plain method.
  void makePlain(runtime::MethodVersion& version);

  bool reliesOnAny(std::span<runtime::Assumption* const> assumptions);
  // The world is stopped for these five. They retire code and mark it as invalidated; the caller evicts its frames.
  void invalidate(std::span<runtime::Assumption* const> assumptions, const runtime::Class* culprit);
  /// `cause` is for reports.
  void invalidate(runtime::Dependency dependency, std::string_view cause);
  /// The code that was made from a body which has been replaced.
  void invalidateReplaced();
  /// The code that has a dead constant, or with `areClassesDying` names a dying class. Returns whether there was any.
  bool invalidateDead(bool areClassesDying);
  void invalidateRetired(runtime::CompiledCode& code);

  // The CodeSweeper's side. The world is stopped for all but the first two.
  /// Whether freeRetiredCode would be worth a pause.
  bool hasMuchRetiredCode();
  /// The version is running: undoes startRound for it.
  void noteUse(runtime::MethodVersion& version);
  /// Frees the retired code that is not among these or in a suspended coroutine, and returns whether there was any.
  /// Without -XX:+UseCodeCacheFlushing it frees only what has been invalidated.
  bool freeRetiredCode(const std::unordered_set<runtime::CompiledCode*>& inFrames);
  /// Sends the next call of each compiled method through the interpreter, which reports it.
  void startRound();
  uint32_t round() const { return round_; }
  std::vector<runtime::CompiledCode*> inUse();
  /// Retires code that has done nothing wrong. Its method has to get hot again.
  void evict(runtime::CompiledCode& code);

  const runtime::CompiledCode* osrCodeAt(const runtime::MethodVersion& version, uint32_t bci);
  /// The loop heads that have OSR code.
  std::vector<uint32_t> loopsOf(const runtime::MethodVersion& version);
  /// The compile id of the tier-4 code for that loop, or else for the calls. 0 if there is none.
  uint32_t optimizedIdOf(const runtime::MethodVersion& version, std::optional<uint32_t> osrBci);
  /// What the probes of the draft for that loop, or else for the calls, hold by now.
  std::vector<uint64_t> readProbes(const runtime::MethodVersion& version, std::optional<uint32_t> osrBci);
  /// The versions that tier-4 code in use calls directly.
  std::set<const runtime::MethodVersion*> directCallees();

private:
  /// Whether losing tier-4 code counts towards -XX:PerMethodRecompilationCutoff.
  enum class Blame : bool { None, LostBet };

  struct ByAge {
    bool operator()(const runtime::CompiledCode* a, const runtime::CompiledCode* b) const {
      return a->compileId < b->compileId;
    }
  };

  /// Null if an assumption has broken.
  runtime::CompiledCode* adopt(std::unique_ptr<runtime::CompiledCode> code, const Announce& announce);
  void retireLocked(runtime::CompiledCode& code);
  runtime::CompiledCode* findOptimized(const runtime::MethodVersion& version, std::optional<uint32_t> osrBci) const;
  /// For a draft whose successor has taken its place.
  void retireDraft(runtime::CompiledCode& draft, std::string_view cause);
  void addToRetired(runtime::CompiledCode& code);
  /// Returns false if it has been invalidated before.
  bool invalidateLocked(runtime::CompiledCode& code, Blame blame);
  /// For code that has just stopped being in use.
  void withdraw(runtime::CompiledCode& code, Blame blame);
  void sendCallsTo(runtime::MethodVersion& version, runtime::CompiledCode* code) const;
  void restartCounting(runtime::MethodVersion& version);
  /// The version has to get hot again, and reports at once so that the policy can tell.
  void judgeAnew(runtime::MethodVersion& version);
  void openGuestLoop(runtime::MethodVersion& position);
  /// The code that may still run, oldest first.
  std::vector<runtime::CompiledCode*> findValid(const std::function<bool(const runtime::CompiledCode&)>& matches) const;
  void destroy(runtime::CompiledCode& code);

  runtime::Engine& engine_;
  const interpreter::Interpreter& interpreter_;
  MethodHistories& histories_;
  const Reporter& reporter_;
  std::mutex mutex_;
  std::map<std::pair<const runtime::MethodVersion*, uint32_t>, runtime::CompiledCode*> osrCode_;
  std::unordered_map<const runtime::Assumption*, std::set<runtime::CompiledCode*, ByAge>> dependents_;
  std::set<runtime::CompiledCode*, ByAge> optimizedInUse_;
  std::unordered_set<runtime::CompiledCode*> baselineInUse_;
  std::vector<runtime::CompiledCode*> retired_;
  size_t newlyRetiredBytes_ = 0;
  std::atomic<uint32_t> round_ = 0;
};

} // namespace hunch::tiering
