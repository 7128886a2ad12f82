#pragma once

#include "runtime/code/Speculation.h"
#include "support/Error.h"
#include "tiering/compile/CompileQueue.h"

#include <chrono>
#include <memory>

namespace hunch::baseline {
struct Result;
}

namespace hunch::deopt {
struct Deoptimization;
}

namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::runtime {
class Engine;
class Thread;
struct CompiledCode;
} // namespace hunch::runtime

namespace hunch::tiering {

class CodeEvents;
class NativeSymbols;
class Profiler;

/// Tells the statistics, the event log, native tools and the Print* flags what the tiers do. Any thread may call it.
class Reporter {
public:
  explicit Reporter(runtime::Engine& engine);
  ~Reporter();

  /// Fails if a file that the flags name cannot be written.
  Expected<void> open();
  void prepared(const runtime::MethodVersion& version) const;
  void allocated(runtime::Thread& thread, const runtime::Class& type) const;
  void ended() const;

  void hot(const CompileTask& task) const;
  void compiled(const runtime::CompiledCode& code, const optimizer::Compilation& compilation,
                std::chrono::nanoseconds time, bool isFromCache) const;
  /// Code that LLVM had to make, though there is a cache.
  void missedCache(const runtime::CompiledCode& code, std::string_view reason) const;
  void compiled(const runtime::CompiledCode& code, const baseline::Result& compilation,
                std::chrono::nanoseconds time) const;
  void bailedOut(const CompileTask& task, uint32_t compileId, std::string_view reason) const;
  void fellBack(const CompileTask& task, uint32_t compileId, std::string_view reason) const;
  void deoptimized(const deopt::Deoptimization& event) const;
  /// A promotion has met more values than its cache holds.
  void wentGeneric(runtime::CodePosition site, std::string_view label, std::string_view values) const;
  void retired(const runtime::CompiledCode& code) const;
  /// Code that has lost no bet is thrown away.
  void discarded(const runtime::CompiledCode& code, std::string_view cause) const;
  void freed(const runtime::CompiledCode& code) const;
  void forgetDyingClasses() const;
  void invalidated(const runtime::CompiledCode& code, const runtime::Speculation& broken,
                   const runtime::Class* culprit) const;
  /// For a dependency that is no bet.
  void invalidated(const runtime::CompiledCode& code, std::string_view cause) const;

private:
  void printCompilation(const CompileTask& task, uint32_t compileId, std::string_view remark) const;
  void printInlining(runtime::CodePosition call, const runtime::MethodVersion& callee, unsigned depth,
                     std::string_view verdict) const;
  void announce(const runtime::CompiledCode& code, std::chrono::nanoseconds time, size_t bytecodeBytes,
                std::string_view remark = {}) const;
  void showListings(const runtime::CompiledCode& code) const;
  /// Null unless there is a log.
  CodeEvents* events() const;

  runtime::Engine& engine_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::unique_ptr<CodeEvents> events_;
  std::unique_ptr<NativeSymbols> symbols_;
  std::unique_ptr<Profiler> profiler_; ///< Only if the log has samples.
};

} // namespace hunch::tiering
