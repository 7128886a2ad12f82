#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <string_view>

namespace hunch::optimizer {

struct Compilation;

/// Runs a pass that no option can leave out. Logs its bets and verifies the graph, if the flags ask for that.
void runRequiredPass(Compilation& compilation, std::string_view name, llvm::function_ref<void(Compilation&)> pass);

/// The same, unless -XX:DisablePass names it. The name is one of kOptionalPasses, or a plugin's. A pass that needs
/// another one calls it through this too.
void runPass(Compilation& compilation, std::string_view name, llvm::function_ref<void(Compilation&)> pass);

} // namespace hunch::optimizer
