#pragma once

#include "bare/BarePlatform.h"
#include "runtime/Engine.h"

namespace hunch::bare {

/// An engine with its tiers and the bare platform, ready for a thread to attach and boot it. Detach every thread
/// before destroying it.
class Machine {
public:
  /// The program loader finds `classes`, which must outlive the machine.
  static Expected<std::unique_ptr<Machine>> create(const Flags& flags, const bytecode::Assembly& classes);

  runtime::Engine& engine() const { return *engine_; }
  BarePlatform& platform() { return *platform_; }
  const Library& library() const { return library_; }

private:
  Library library_;
  /// Ahead of the engine, whose destructor waits for the threads that use it.
  std::optional<BarePlatform> platform_;
  std::unique_ptr<runtime::Engine> engine_;
  std::optional<tiering::Tiers> tiers_;
};

} // namespace hunch::bare
