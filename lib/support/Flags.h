#pragma once

#include "support/CompileCommands.h"
#include "support/MethodPattern.h"
#include "support/NameFilter.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

namespace hunch {

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;
inline constexpr size_t kGiB = 1024 * kMiB;
inline constexpr int32_t kMaxIntFlag = std::numeric_limits<int32_t>::max();
inline constexpr size_t kMaxSizeFlag = 4096 * kGiB;

// Every -XX flag. docs/options.md describes each one.
//   SWITCH(name, default, help)
//   NUMBER(name, type, minimum, maximum, default, help)
//   TEXT(name, type, help), empty by default
// clang-format off
#define HUNCH_FLAGS(SWITCH, NUMBER, TEXT) \
  /* When to compile */ \
  NUMBER(CompileThreshold, int32_t, 0, kMaxIntFlag, 5000, "Invocations that make a method hot") \
  NUMBER(BackEdgeThreshold, int32_t, 0, kMaxIntFlag, 40000, "Iterations that make a loop hot") \
  NUMBER(CompileThresholdScaling, double, 0, 1e9, 1.0, "Factor that the parser applies to both; 0 means -Xint") \
  SWITCH(BackgroundCompilation, true, "Keep running while a method is compiled") \
  SWITCH(UseOnStackReplacement, true, "Enter compiled code from a running loop") \
  TEXT(CompileCommand, CompileCommands, "exclude, compileonly, inline or dontinline, then a method pattern") \
  NUMBER(PerMethodRecompilationCutoff, int32_t, 0, kMaxIntFlag, 24, "Recompilations before a method stops speculating") \
  /* Optimizations */ \
  SWITCH(Speculate, true, "Compile with guards and assumptions") \
  SWITCH(PruneBranches, true, "Replace branches that were never taken by guards") \
  SWITCH(UseTypeProfile, true, "Bet on the types seen at calls and casts") \
  SWITCH(UseCHA, true, "Call a method directly while no loaded class overrides it") \
  SWITCH(Inline, true, "Inline calls") \
  NUMBER(MaxInlineSize, int32_t, 0, kMaxIntFlag, 35, "Largest method, in bytes, inlined at a cold call") \
  NUMBER(FreqInlineSize, int32_t, 0, kMaxIntFlag, 325, "Largest method, in bytes, inlined at a hot call") \
  NUMBER(MaxInlineLevel, int32_t, 0, kMaxIntFlag, 15, "Deepest nesting of inlined calls") \
  NUMBER(MaxRecursiveInlineLevel, int32_t, 0, kMaxIntFlag, 1, "Times that a method is inlined into itself") \
  SWITCH(DoEscapeAnalysis, true, "Replace objects that do not escape by their fields") \
  NUMBER(EliminateAllocationArraySizeLimit, int32_t, 0, kMaxIntFlag, 64, "Longest array that is replaced by scalars") \
  SWITCH(EliminateLocks, true, "Drop locking of objects that do not escape") \
  SWITCH(UseLoopPredicate, true, "Hoist guards out of loops") \
  SWITCH(UseSuperWord, true, "Vectorize loops") \
  SWITCH(FoldStableFields, true, "Treat @Stable fields as constants once they are set") \
  SWITCH(UseIntrinsics, true, "Replace well-known library methods by special code") \
  TEXT(DisableSpeculation, NameFilter, "Do not make the bets with these names") \
  TEXT(DisablePass, NameFilter, "Leave out the passes with these names") \
  /* Memory */ \
  NUMBER(InitialHeapSize, size_t, 0, kMaxSizeFlag, 0, "-Xms; 0 means InitialRAMPercentage of MaxRAM") \
  NUMBER(MaxHeapSize, size_t, 0, kMaxSizeFlag, 0, "-Xmx; 0 means MaxRAMPercentage of MaxRAM") \
  NUMBER(MaxRAM, size_t, 0, kMaxSizeFlag, 0, "The memory that the heap is sized for; 0 means the machine's") \
  NUMBER(InitialRAMPercentage, double, 0, 100, 1.5625, "Share of MaxRAM for the initial heap") \
  NUMBER(MaxRAMPercentage, double, 0, 100, 25, "Share of MaxRAM for the largest heap") \
  NUMBER(MinRAMPercentage, double, 0, 100, 50, "The same, where this share is under 126 MiB") \
  NUMBER(SoftRefLRUPolicyMSPerMB, int32_t, 0, kMaxIntFlag, 1000, "Life of an unused soft referent for each free MiB") \
  SWITCH(DisableExplicitGC, false, "Ignore System.gc") \
  SWITCH(ExitOnOutOfMemoryError, false, "Exit with status 3 when the heap runs out") \
  NUMBER(NewSize, size_t, 0, kMaxSizeFlag, 0, "-Xmn, the size of the young generation; 0 lets it adapt") \
  NUMBER(MaxDirectMemorySize, size_t, 0, kMaxSizeFlag, 0, "Room for direct buffers; 0 means as much as the heap") \
  NUMBER(ThreadStackSize, size_t, 0, kGiB, kMiB, "-Xss; kept in bytes, though -XX:ThreadStackSize= counts KiB") \
  NUMBER(ReservedCodeCacheSize, size_t, 64 * kKiB, 2 * kGiB, 240 * kMiB, "Room for compiled code") \
  NUMBER(MaxJavaStackTraceDepth, int32_t, 0, kMaxIntFlag / 2, 1024, "Frames in a stack trace; 0 means all") \
  SWITCH(ShowCodeDetailsInExceptionMessages, true, "Say in a NullPointerException what was null") \
  /* The machine */ \
  NUMBER(ActiveProcessorCount, int32_t, 0, kMaxIntFlag, 0, "The processors to count on; 0 means those available") \
  SWITCH(UseContainerSupport, true, "Follow a container's limits on memory and processors") \
  /* Seeing */ \
  SWITCH(PrintGC, false, "-verbose:gc; print a line for each collection") \
  SWITCH(PrintCompilation, false, "Print a line for each compilation") \
  SWITCH(PrintInlining, false, "Print each inlining decision") \
  SWITCH(PrintDeoptimization, false, "Print a line for each deoptimization") \
  SWITCH(PrintFlagsFinal, false, "Print every flag's value at the start") \
  TEXT(PrintIR, MethodPattern, "Print Hunch's IR for the matching methods") \
  TEXT(PrintLLVM, MethodPattern, "Print LLVM's IR for the matching methods") \
  TEXT(StatsFile, std::string, "Write statistics to this file at exit, as JSON") \
  TEXT(EventLog, std::string, "Write events to this file, as JSON Lines") \
  SWITCH(LogPasses, false, "Add an event for each optional pass that runs") \
  /* Stress */ \
  NUMBER(FailGuardsEvery, int32_t, 0, kMaxIntFlag, 0, "Trap at each Nth guard although it holds") \
  TEXT(FailGuardsAt, std::string, "Force traps at this guard or call, at those that @FILE lists, or at all: *") \
  SWITCH(CountGuards, false, "Log at exit how often each guard and call of tier 4 was reached") \
  NUMBER(CollectEvery, int32_t, 0, kMaxIntFlag, 0, "Collect at each Nth allocation from main on") \
  SWITCH(VerifyIR, false, "Check the IR after every pass") \
  SWITCH(VerifyHeap, false, "Check the heap before and after every collection") \
  /* Parsing */ \
  SWITCH(IgnoreUnrecognizedVMOptions, false, "Skip unknown options")
// clang-format on

enum class ExecutionMode : uint8_t {
  Mixed,     ///< -Xmixed: interpret, and compile what gets hot.
  Interpret, ///< -Xint: never compile.
  Compile,   ///< -Xcomp: compile each method at its first call.
};

/// The settings of one engine. FlagParser fills them in from options.
struct Flags {
  ExecutionMode mode = ExecutionMode::Mixed;

#define HUNCH_SWITCH(name, initial, help) bool name = initial;
#define HUNCH_NUMBER(name, type, minimum, maximum, initial, help) type name = initial;
#define HUNCH_TEXT(name, type, help) type name;
  HUNCH_FLAGS(HUNCH_SWITCH, HUNCH_NUMBER, HUNCH_TEXT)
#undef HUNCH_SWITCH
#undef HUNCH_NUMBER
#undef HUNCH_TEXT

  /// MaxHeapSize and InitialHeapSize, or HotSpot's defaults for this machine where they are 0.
  size_t maxHeapBytes() const;
  size_t initialHeapBytes() const;
  /// ActiveProcessorCount, or else the processors that the affinity mask and a container's quota allow.
  int processorCount() const;
};

/// The table that -XX:+PrintFlagsFinal shows: a line for each flag, sorted by name, with no final newline.
std::string describeFlags(const Flags& flags);

} // namespace hunch
