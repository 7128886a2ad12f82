#include "tiering/aot/WarmMethods.h"

#include "baseline/MethodShape.h"
#include "codegen/Transcript.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/threads/Thread.h"
#include "support/Flags.h"
#include "support/files/OutputFile.h"
#include "tiering/compile/InstalledCode.h"
#include "tiering/policy/MethodHistory.h"
#include <fmt/format.h>
#include <llvm/Support/thread.h>
#include <unistd.h>

namespace hunch::tiering {

namespace {

using runtime::MethodVersion;

class ProgressBar {
public:
  explicit ProgressBar(size_t total) : total_(total), isShown_(isatty(STDERR_FILENO) != 0 && total != 0) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { show(""); }

  void advance() {
    constexpr size_t kWidth = 30;
    const std::lock_guard lock(mutex_);
    ++done_;
    show(fmt::format("Compiling for the cache [{:<{}}] {}/{}", std::string(kWidth * done_ / total_, '#'), kWidth, done_,
                     total_));
  }

private:
  void show(const std::string& line) const {
    if (isShown_) writeFully(STDERR_FILENO, "\r\033[K" + line);
  }

  const size_t total_;
  const bool isShown_;
  std::mutex mutex_;
  size_t done_ = 0;
};

} // namespace

std::vector<CompileTask> findWarmMethods(runtime::Engine& engine, InstalledCode& installed,
                                         MethodHistories& histories) {
  const Flags& flags = engine.flags();
  std::vector<CompileTask> tasks;
  const auto consider = [&](MethodVersion& version) {
    const runtime::Method& method = *version.method;
    const profile::MethodProfile& profile = *version.profile;
    const uint64_t calls = profile.invocations.count + profile.unprofiledInvocations.count;
    const uint64_t backEdges = profile.backEdges.count + profile.unprofiledBackEdges.count;
    if (std::cmp_less(calls + backEdges, flags.AOTWarmThreshold) || baseline::isTrivial(method) ||
        version.isForPosition() || version.role == MethodVersion::Role::Cold ||
        (version.isForCall() && method.sharing != runtime::Sharing::Loop) ||
        !flags.CompileCommand.mayCompile(method.holder->name, method.name, method.descriptor))
      return;
    const MethodHistory history = histories.of(version);
    if (history.optimizerHasBailedOut) return;
    const auto add = [&](std::optional<uint32_t> loop) {
      tasks.push_back({&version, runtime::CompiledCode::kOptimizingTier, loop, calls + backEdges});
    };
    // The code of a method that is called once would come too late.
    if (version.optimizedCodeBytes == 0 && calls > 1) add(std::nullopt);
    if (history.awaitedLoop && installed.loopsOf(version).empty() && version.optimizedCodeBytes == 0)
      add(history.awaitedLoop);
  };
  if (flags.AOTWarmThreshold != 0)
    for (const runtime::Class* type : runtime::LoadedClasses(engine))
      for (runtime::Method& method : type->methods) profile::forEachProfiledVersion(method.main, consider);
  std::ranges::sort(tasks, {}, [](const CompileTask& task) {
    return std::tuple(~task.priority, codegen::identityOf(*task.version), task.osrBci);
  });
  return tasks;
}

void compileAhead(runtime::Engine& engine, std::span<const CompileTask> tasks,
                  const std::function<CompilerPool::Worker()>& makeWorker) {
  ProgressBar bar(tasks.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    // No thread can attach while the world is stopped, and none needs to: nothing will move.
    runtime::Thread thread(engine, engine.heap().references());
    const CompilerPool::Worker compile = makeWorker();
    for (size_t index = next++; index < tasks.size(); index = next++) {
      compile(thread, tasks[index]);
      bar.advance();
    }
  };
  // Under -Xbatch, a run is to give the same file every time.
  const size_t count =
      std::min<size_t>(tasks.size(), engine.flags().BackgroundCompilation ? engine.flags().processorCount() : 1);
  std::vector<llvm::thread> threads;
  threads.reserve(count);
  for (size_t i = 0; i < count; ++i) threads.emplace_back(std::optional<unsigned>(CompilerPool::kStackBytes), work);
  for (llvm::thread& thread : threads) thread.join();
}

} // namespace hunch::tiering
