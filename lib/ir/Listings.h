#pragma once

#include "support/MethodPattern.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace hunch::runtime {
class Method;
}

namespace hunch::ir {

/// Whether showListing would show anything.
bool wantsListing(const runtime::Method& method, const MethodPattern& printed);

/// Prints one form of a compilation if `printed` matches its method. Also gives it to the event log then, or if
/// -XX:LogCode matches.
void showListing(const runtime::Method& method, uint32_t compileId, std::string_view form, const MethodPattern& printed,
                 llvm::function_ref<std::string()> makeText);

} // namespace hunch::ir
