#pragma once

#include "fuzz/reducer/Reducer.h"

namespace hunch::fuzz {

/// The way in which a program goes wrong, and the test of whether an edited text still does. Trials that run at the
/// same time take different slots.
class Symptom {
public:
  /// Each trial is saved as `fileName`, in a folder of `scratch`.
  Symptom(const ReduceSettings& settings, const lab::Toolchain& toolchain, const ScratchFolder& scratch,
          std::string fileName)
      : options(settings.options), settings_(settings), toolchain_(toolchain), scratch_(scratch),
        fileName_(std::move(fileName)) {}

  /// Those with which it fails.
  Words options;

  /// Finds the fault, in each mode if there are no options yet. `ownMethods` confines those modes. Returns false,
  /// having said why, if there is none.
  Expected<bool> find(const std::string& text, const Words& ownMethods);

  bool showsIn(const std::string& text, size_t slot) const;

  /// Code may be left only because it keeps a method too large to inline, or times a collection or a forced trap.
  /// Returns whether the fault also shows with an option that makes such code needless.
  bool sharpenOptions(const std::string& text);

private:
  std::string fileOf(size_t slot) const;
  /// Also leaves the text in the slot's file.
  Expected<lab::Outcome> runReference(const std::string& text, size_t slot) const;
  lab::Outcome runSuspect(size_t slot) const;
  std::vector<Words> candidateOptions(const Words& ownMethods) const;

  const ReduceSettings& settings_;
  const lab::Toolchain& toolchain_;
  const ScratchFolder& scratch_;
  const std::string fileName_;
  bool isHang_ = false;
  lab::Limits referenceLimits_;
  lab::Limits suspectLimits_;
};

} // namespace hunch::fuzz
