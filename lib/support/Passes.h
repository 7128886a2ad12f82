#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hunch {

// Every pass, one to a row, in the order in which they first run. -XX:DisablePass can leave out an Optional one.
//
//   OWN(enumerator, name, need, function)   the function is in lib/optimizer, and Optimizer.cpp says when it runs
//   LLVM(enumerator, name)                  always optional; lib/backend/Pipeline.cpp says when it runs
// clang-format off
#define HUNCH_PASSES(OWN, LLVM) \
  OWN(BuildGraph,          "build-graph",           Required, buildGraph)          \
  OWN(RemoveRefinements,   "remove-refinements",    Required, removeRefinements)   \
  OWN(SimplifyControlFlow, "simplify-control-flow", Optional, simplifyControlFlow) \
  OWN(NumberValues,        "number-values",         Optional, numberValues)        \
  OWN(EliminateLoads,      "eliminate-loads",       Optional, eliminateLoads)      \
  OWN(RemoveDeadCode,      "remove-dead-code",      Optional, removeDeadCode)      \
  OWN(ThreadJumps,         "thread-jumps",          Optional, threadJumps)         \
  OWN(ReplaceScalars,      "replace-scalars",       Optional, replaceScalars)      \
  OWN(CoarsenLocks,        "coarsen-locks",         Optional, coarsenLocks)        \
  OWN(PredicateLoops,      "predicate-loops",       Optional, predicateLoops)      \
  OWN(RemoveIdleLoops,     "remove-idle-loops",     Optional, removeIdleLoops)     \
  OWN(PeelLoops,           "peel-loops",            Optional, peelLoops)           \
  OWN(StripMineLoops,      "strip-mine-loops",      Optional, stripMineLoops)      \
  OWN(RemoveStackCheck,    "remove-stack-check",    Optional, removeStackCheck)    \
  OWN(Lower,               "lower",                 Required, lowerGraph)          \
  LLVM(SimplifyCfg,           "llvm:simplifycfg")            \
  LLVM(EarlyCse,              "llvm:early-cse")              \
  LLVM(InstCombine,           "llvm:instcombine")            \
  LLVM(JumpThreading,         "llvm:jump-threading")         \
  LLVM(CorrelatedPropagation, "llvm:correlated-propagation") \
  LLVM(Licm,                  "llvm:licm")                   \
  LLVM(IndVars,               "llvm:indvars")                \
  LLVM(Gvn,                   "llvm:gvn")                    \
  LLVM(Dse,                   "llvm:dse")                    \
  LLVM(Adce,                  "llvm:adce")                   \
  LLVM(LoopVectorize,         "llvm:loop-vectorize")         \
  LLVM(LoopUnroll,            "llvm:loop-unroll")            \
  LLVM(CustomPipeline,        "llvm:custom")
// clang-format on

enum class PassId : uint8_t {
#define HUNCH_PASS(enumerator, ...) enumerator,
  HUNCH_PASSES(HUNCH_PASS, HUNCH_PASS)
#undef HUNCH_PASS
};

enum class PassNeed : uint8_t { Required, Optional };

struct PassInfo {
  std::string_view name;
  PassNeed need = PassNeed::Optional;
};

inline constexpr PassInfo kPasses[] = {
#define HUNCH_OWN(enumerator, name, need, function) {name, PassNeed::need},
#define HUNCH_LLVM(enumerator, name) {name},
    HUNCH_PASSES(HUNCH_OWN, HUNCH_LLVM)
#undef HUNCH_OWN
#undef HUNCH_LLVM
};

constexpr const PassInfo& infoOf(PassId pass) { return kPasses[static_cast<size_t>(pass)]; }

/// Starts the name of a plugin's pass, which is not in that table.
inline constexpr std::string_view kPluginPassPrefix = "plugin:";

} // namespace hunch
