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

/// What becomes of a draft that has run for long: LLVM compiles its method again, and its frames move on.
class Polisher {
public:
  Polisher(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories, Compilers& compilers)
      : engine_(engine), installed_(installed), histories_(histories), compilers_(compilers) {}

  /// As Executor::reportDraft.
  void onReport(runtime::Thread& thread, runtime::CompiledCode& draft);

private:
  void evictFrames(runtime::Thread& thread, runtime::CompiledCode& draft);

  runtime::Engine& engine_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  Compilers& compilers_;
};

} // namespace hunch::tiering
