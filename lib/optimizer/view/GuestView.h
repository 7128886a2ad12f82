#pragma once

#include "codegen/LinkView.h"
#include "profile/GuestPositions.h"
#include <llvm/ADT/DenseMap.h>

namespace hunch::runtime {
class Engine;
}

namespace hunch::optimizer {

/// What is known of the guest functions that interpreters have run. As a profile does, it only guides the optimizer.
class GuestView {
public:
  GuestView(runtime::Engine& engine, const codegen::LinkView& links) : engine_(engine), links_(links) {}

  /// Null if there is no room for another.
  static runtime::MethodVersion* positionAt(runtime::MethodVersion& whole, uint32_t bci, int32_t pc);
  /// As GuestPositions::steadyValueAt.
  std::optional<int32_t> steadyValueAt(const runtime::MethodVersion& position,
                                       profile::GuestPositions::Place place) const;
  /// How many of its guest's instructions or nodes have been profiled, as this compilation first saw it.
  size_t sizeOf(runtime::MethodVersion& version);

  uint32_t numberOfLine(std::string file, int line) const;
  void warnOnce(std::string key, std::string_view text) const;

private:
  runtime::Engine& engine_;
  const codegen::LinkView& links_;
  llvm::DenseMap<const runtime::MethodVersion*, size_t> sizes_;
};

} // namespace hunch::optimizer
