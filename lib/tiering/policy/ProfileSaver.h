#pragma once

#include "profile/SavedProfile.h"
#include "support/files/OutputFile.h"
#include "tiering/compile/InstalledCode.h"
#include "tiering/detectors/StackSampler.h"

namespace hunch::tiering {

/// Gathers the profiles for -XX:SaveProfile and -XX:AOTCacheOutput. Without those flags it does nothing.
class ProfileSaver {
public:
  ProfileSaver(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories)
      : engine_(engine), installed_(installed), histories_(histories) {}

  Expected<void> open();
  /// Begins to find out which code the time goes to. The platform has booted.
  void start();
  /// Takes the profiles of classes that are being unloaded, for `save`.
  void remember(std::span<runtime::Class* const> dying);

  /// Any thread may call these two, in any state.
  std::vector<profile::SavedMethod> gather() const;
  void save();

private:
  std::vector<profile::SavedMethod> capture(std::span<runtime::Class* const> classes) const;

  runtime::Engine& engine_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  OutputFile file_;
  std::string loadedFrom_; ///< The file's absolute path, if -XX:LoadProfile names it too.
  std::vector<profile::SavedMethod> unloaded_;
  std::optional<StackSampler> sampler_;
};

} // namespace hunch::tiering
