#pragma once

#include "runtime/code/Speculation.h"
#include "runtime/frames/Stack.h"

#include <cstddef>
#include <cstdint>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <string>
#include <vector>

namespace hunch::runtime {

/// One activation of a method, whichever tier runs it and whether or not it was inlined.
struct StackTraceEntry {
  Method* method;
  uint32_t bci; ///< 0 in a method with no code.
  uint8_t tier;
};

using VersionVisitor = llvm::function_ref<bool(CodePosition, uint8_t tier)>;

/// As walkActivations, but it tells the versions of a method apart.
void walkVersions(Stack stack, VersionVisitor visit);

/// Visits the activations innermost first, hidden ones included, until `visit` returns false. Never collects.
void walkActivations(Stack stack, llvm::function_ref<bool(const StackTraceEntry&)> visit);

/// The innermost activations that are not hidden, up to -XX:MaxJavaStackTraceDepth.
std::vector<StackTraceEntry> captureStackTrace(Stack stack);
/// Likewise, with no limit.
std::vector<StackTraceEntry> captureWholeStack(Stack stack);

/// Whether a trace lists the method.
bool isShown(const Method& method);

/// As in a printed trace: "pkg.Main.run(Main.java:12)", in modified UTF-8.
std::string describeFrame(const StackTraceEntry& entry);

} // namespace hunch::runtime
