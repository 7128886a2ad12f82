#pragma once

#include "runtime/Executor.h"
#include "support/Error.h"

#include <memory>

namespace hunch::codegen {
class Intrinsics;
}
namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

class Plugins;

/// The interpreter, the compilers and the policy that moves methods between them. It makes itself the engine's
/// executor.
class Tiers final : public runtime::Executor {
public:
  explicit Tiers(runtime::Engine& engine);
  /// Waits for the compiler threads. The caller must not be in the Running state.
  ~Tiers() override;

  /// Call it before any class is loaded. Fails if a plugin, a file or the LLVM passes that the flags name cannot be
  /// used. `library` tells the platform's class library from any other, for -XX:AOTCache.
  Expected<void> configure(std::string library);
  const Plugins& plugins() const;

  /// For the platform to fill before it calls startCompiling.
  codegen::Intrinsics& intrinsics();

  /// Call it when the platform has booted: until then everything is interpreted, and nothing counts as a profile.
  void startCompiling();

  /// Call it before the process exits, from any thread: no compilation starts or is reported afterwards. It does not
  /// wait for one under way, so the process must end without running static destructors, or destroy this first.
  void stopCompiling();

  /// Stops compiling, and writes the file of -XX:AOTCacheOutput if there is one. The guest's threads stand still
  /// meanwhile, which may take many seconds. The caller holds no lock, and is Running or not attached.
  /// `platformNotes` is whatever the platform would like to know in the next run.
  void writeCache(std::string_view platformNotes = {});
  /// Those of -XX:AOTCache, or "". It does not wait until the file has been checked, so they can only be hints.
  std::string readPlatformNotes() const;

  void whileNotCompiling(runtime::Thread& thread, const std::function<void()>& action) override;

  const runtime::Method* compiling() const override;
  void prepareClass(runtime::Class& type) override;
  Expected<void, bytecode::VerifyError> verify(const runtime::Class& type,
                                               bytecode::ClassHierarchy& hierarchy) override;
  void prepareVersion(runtime::MethodVersion& version) override;
  void reportInvocations(runtime::Thread& thread, runtime::MethodVersion& version) override;
  const runtime::CompiledCode* reportBackEdges(runtime::Thread& thread, runtime::MethodVersion& version,
                                               uint32_t bci) override;
  void reportUnlinkedExits(runtime::Thread& thread, runtime::MethodVersion& version, uint32_t bci) override;
  void reportDraft(runtime::Thread& thread, runtime::CompiledCode& draft) override;
  void reportFullCache(runtime::CodePosition site, std::string_view label, std::string_view values) override;
  void reportAllocation(runtime::Thread& thread, const runtime::Class& type) override;
  bool reportArguments(runtime::CodePosition site, runtime::Method& callee, runtime::Arguments arguments) override;
  void forgetDead(const runtime::Unloading& unloading) override;
  void collectionEnded() override;
  void invalidate(runtime::Thread& thread, std::span<runtime::Assumption* const> assumptions,
                  const runtime::Class* culprit) override;
  void forwardCalls(std::span<runtime::Method* const> replaced) override;
  void invalidateDependents(runtime::Thread& thread, runtime::Dependency dependency, std::string_view cause) override;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace hunch::tiering
