#pragma once

namespace hunch::runtime {
struct CompiledCode;
class Engine;
class Thread;
} // namespace hunch::runtime

namespace hunch::tiering {

class Compilers;
class InstalledCode;
class MethodHistories;
struct HotDraft;
struct MethodHistory;

/// What becomes of a draft that has run for long: it may be drafted again with probes, LLVM compiles its
/// method, and its frames move on.
class Polisher {
public:
  Polisher(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories, Compilers& compilers)
      : engine_(engine), installed_(installed), histories_(histories), compilers_(compilers) {}

  /// As Executor::reportDraft.
  void onReport(runtime::Thread& thread, runtime::CompiledCode& draft);

private:
  HotDraft assess(const runtime::CompiledCode& draft, const MethodHistory& history);
  void evictFrames(runtime::Thread& thread, runtime::CompiledCode& draft);

  runtime::Engine& engine_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  Compilers& compilers_;
};

} // namespace hunch::tiering
