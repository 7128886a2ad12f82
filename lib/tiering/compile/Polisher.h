#pragma once

#include <condition_variable>
#include <mutex>

namespace hunch::runtime {
struct CompiledCode;
class Engine;
class Thread;
} // namespace hunch::runtime

namespace hunch::tiering {

class CompilerPool;
class InstalledCode;
class MethodHistories;
class Reporter;

/// A thread that reads the meters of the drafts, and keeps LLVM's queue supplied with those that run most for their
/// size. So a draft only counts, and needs no code to compare or to report.
class Polisher {
public:
  Polisher(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories, const Reporter& reporter,
           CompilerPool& pool)
      : engine_(engine), installed_(installed), histories_(histories), reporter_(reporter), pool_(pool) {}
  Polisher(const Polisher&) = delete;
  Polisher& operator=(const Polisher&) = delete;
  ~Polisher();

  /// A draft has been installed. The first call starts the thread. The caller is not Running.
  void noteDraft();
  void stop();

private:
  struct Findings {
    bool hasHotDrafts = false;
    bool hasLingeringFrames = false;
  };

  void run(runtime::Thread& thread);
  /// Queues the hottest drafts. The thread is Running, so no code can be freed meanwhile.
  Findings look();
  /// Whether a retired draft has gone on for so long that its frames are better off starting again in the interpreter.
  bool lingers(const runtime::CompiledCode& draft) const;
  void evictLingeringFrames();

  runtime::Engine& engine_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  const Reporter& reporter_;
  CompilerPool& pool_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool isRunning_ = false;
  bool isEnding_ = false;
  bool hasNewDraft_ = false;
};

} // namespace hunch::tiering
