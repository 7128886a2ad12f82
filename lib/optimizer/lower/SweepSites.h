#pragma once

#include "codegen/GuardSweep.h"
#include "optimizer/lower/GraphEmitter.h"

#include <llvm/ADT/StringMap.h>

namespace hunch::optimizer {

/// Gives each guard and call of one compilation its counter in the guard sweep.
class SweepSites {
public:
  SweepSites(codegen::GuardSweep& sweep, const ir::Graph& source, GraphEmitter& emitter)
      : sweep_(sweep), source_(source), emitter_(emitter) {}

  struct Visit {
    uint32_t site;
    /// Whether this visit is to deoptimize. Null if the site has not been chosen.
    ir::Node* isForced;
  };
  /// Appends the code that counts a visit of the node.
  Visit count(const ir::Node& node, codegen::GuardSweep::Kind kind);

  const codegen::GuardSweep::EvictingStubs& stubs() const { return sweep_.stubs(); }

private:
  std::string nameOf(const ir::Node& node, codegen::GuardSweep::Kind kind);

  codegen::GuardSweep& sweep_;
  const ir::Graph& source_;
  GraphEmitter& emitter_;
  llvm::StringMap<unsigned> usesOfName_;
};

} // namespace hunch::optimizer
