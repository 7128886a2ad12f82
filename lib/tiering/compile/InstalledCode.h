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

  // The caller of these three is in the Stopped state. The first two drop the code, and return false, if an assumption
  // has broken during its compilation.
  bool installBaseline(std::unique_ptr<runtime::CompiledCode> code, const Announce& announce);
  bool installOptimized(std::unique_ptr<runtime::CompiledCode> code, const Announce& announce);
  /// Stops the world, and frees the retired code that no frame is in. Returns whether there was any.
  bool freeUnusedCode();

  /// Whether freeUnusedCode would be worth its pause.
  bool hasMuchRetiredCode();

  /// Lets no further call or loop enter the code.
  void retire(runtime::CompiledCode& code);

  /// Retires the tier-4 code that calls one of these versions without having inlined it.
  void retireCallersOf(std::span<const runtime::MethodVersion* const> callees);

  bool reliesOnAny(std::span<runtime::Assumption* const> assumptions);
  /// Retires all code that relies on one of these, marks it as invalidated, and returns it.
  std::vector<runtime::CompiledCode*> invalidate(std::span<runtime::Assumption* const> assumptions,
                                                 const runtime::Class* culprit);
  /// Likewise for the code that has this dependency. `cause` is for reports.
  std::vector<runtime::CompiledCode*> invalidate(runtime::Dependency dependency, std::string_view cause);

  const runtime::CompiledCode* osrCodeAt(const runtime::MethodVersion& version, uint32_t bci);
  /// The loop heads that have OSR code.
  std::vector<uint32_t> loopsOf(const runtime::MethodVersion& version);
  /// The versions that tier-4 code in use calls directly.
  std::set<const runtime::MethodVersion*> directCallees();

private:
  struct ByAge {
    bool operator()(const runtime::CompiledCode* a, const runtime::CompiledCode* b) const {
      return a->compileId < b->compileId;
    }
  };

  /// Null if an assumption has broken.
  runtime::CompiledCode* adopt(std::unique_ptr<runtime::CompiledCode> code, const Announce& announce);
  void retireLocked(runtime::CompiledCode& code);
  /// Returns false if it has been invalidated before.
  bool invalidateLocked(runtime::CompiledCode& code);
  /// For code that has just stopped being in use.
  void withdraw(runtime::CompiledCode& code);
  void sendCallsTo(runtime::MethodVersion& version, runtime::CompiledCode* code) const;
  void restartCounting(runtime::MethodVersion& version, bool hasLostCode);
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
};

} // namespace hunch::tiering
