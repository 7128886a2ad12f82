#pragma once

#include <array>
#include <string_view>

namespace hunch {

/// The passes that -XX:DisablePass can leave out, in the order in which they first run.
inline constexpr auto kOptionalPasses = std::to_array<std::string_view>({"simplify-control-flow",
                                                                         "number-values",
                                                                         "eliminate-loads",
                                                                         "remove-dead-code",
                                                                         "replace-scalars",
                                                                         "coarsen-locks",
                                                                         "predicate-loops",
                                                                         "peel-loops",
                                                                         "strip-mine-loops",
                                                                         "remove-stack-check",
                                                                         "llvm:simplifycfg",
                                                                         "llvm:early-cse",
                                                                         "llvm:instcombine",
                                                                         "llvm:jump-threading",
                                                                         "llvm:correlated-propagation",
                                                                         "llvm:licm",
                                                                         "llvm:indvars",
                                                                         "llvm:gvn",
                                                                         "llvm:dse",
                                                                         "llvm:adce",
                                                                         "llvm:loop-vectorize",
                                                                         "llvm:loop-unroll",
                                                                         "llvm:custom"});

/// Starts the name of a plugin's pass, which is not in that list.
inline constexpr std::string_view kPluginPassPrefix = "plugin:";

} // namespace hunch
