#pragma once

#include <string>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace hunch {
struct Flags;
}

namespace hunch::ir {
class Graph;
}

namespace hunch::runtime {
struct CompiledCode;
}

namespace hunch::backend {

// The symbols through which generated code names runtime::Stubs.
inline constexpr char kTrapSymbol[] = "hunch.trap";
inline constexpr char kReturnThroughRuntimeSymbol[] = "hunch.return_through_runtime";
inline constexpr char kCallRuntimeSymbol[] = "hunch.call_runtime";
inline constexpr char kCallRuntimeCatchingSymbol[] = "hunch.call_runtime_catching";

/// Defines the function `symbol` in the module, and adds its states to `code`. Each call that has a state carries its
/// index as the statepoint's id.
llvm::Function& lowerToLlvm(const ir::Graph& graph, const Flags& flags, llvm::Module& module, const std::string& symbol,
                            runtime::CompiledCode& code);

} // namespace hunch::backend
