#pragma once

#include "runtime/CompiledCode.h"
#include "runtime/Method.h"

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace hunch::interpreter {
class Interpreter;
}

namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

/// What has become of a method's compilations so far.
struct CompileHistory {
  uint32_t retirements = 0;
  bool hasBailedOut = false;
  /// The counters when code was last retired.
  uint64_t invocationsBefore = 0;
  uint64_t backEdgesBefore = 0;
};

/// Which code is in use for which method, and what it assumes. Its lock is never held across a safepoint.
class InstalledCode {
public:
  InstalledCode(runtime::Engine& engine, const interpreter::Interpreter& interpreter)
      : engine_(engine), interpreter_(interpreter) {}

  /// Drops the code if an assumption has broken during its compilation. Otherwise calls `announce` before anything can
  /// run it. The caller is in the Stopped state.
  void install(std::unique_ptr<runtime::CompiledCode> code,
               const std::function<void(const runtime::CompiledCode&)>& announce);

  /// Lets no further call or loop enter the code. Returns false if that was so already.
  bool retire(runtime::CompiledCode& code);

  /// Retires and marks as invalidated all code that assumes that `method` has no override, and returns it.
  std::vector<runtime::CompiledCode*> invalidateAssuming(const runtime::Method& method);

  const runtime::CompiledCode* osrCodeAt(const runtime::Method& method, uint32_t bci);
  CompileHistory historyOf(const runtime::Method& method);
  void recordBailout(const runtime::Method& method);

private:
  bool retireLocked(runtime::CompiledCode& code);

  runtime::Engine& engine_;
  const interpreter::Interpreter& interpreter_;
  std::mutex mutex_;
  std::map<std::pair<const runtime::Method*, uint32_t>, runtime::CompiledCode*> osrCode_;
  std::unordered_map<const runtime::Method*, std::vector<runtime::CompiledCode*>> dependents_;
  std::unordered_map<const runtime::Method*, CompileHistory> histories_;
};

} // namespace hunch::tiering
