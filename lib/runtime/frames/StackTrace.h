#pragma once

#include "runtime/code/Speculation.h"
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace hunch::runtime {

class Thread;

/// One activation of a method, whichever tier runs it and whether or not it was inlined.
struct StackTraceEntry {
  Method* method;
  uint32_t bci; ///< 0 in a method with no code.
  uint8_t tier;
};

using VersionVisitor = std::function<bool(CodePosition, uint8_t tier)>;

/// As walkActivations, but it tells the versions of a method apart.
void walkVersions(Thread& thread, const VersionVisitor& visit);

/// Visits the activations of the calling thread or a stopped one, innermost first and hidden ones included, until
/// `visit` returns false. Never collects.
void walkActivations(Thread& thread, const std::function<bool(const StackTraceEntry&)>& visit);

/// The innermost activations that are not hidden, up to -XX:MaxJavaStackTraceDepth.
std::vector<StackTraceEntry> captureStackTrace(Thread& thread);

/// As in a printed trace: "pkg.Main.run(Main.java:12)", in modified UTF-8.
std::string describeFrame(const StackTraceEntry& entry);

} // namespace hunch::runtime
