#pragma once

#include "support/CompileCommands.h"
#include "support/MethodPattern.h"
#include "support/NameFilter.h"
#include "support/log/LogOptions.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace hunch {

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;
inline constexpr size_t kGiB = 1024 * kMiB;
inline constexpr int32_t kMaxIntFlag = std::numeric_limits<int32_t>::max();
inline constexpr size_t kMaxSizeFlag = 4096 * kGiB;
/// A larger heap turns UseCompressedOops off.
inline constexpr size_t kLargestCompressedHeap = 32 * kGiB;

// Every -XX flag. docs/options.md describes each one.
//   SWITCH(name, default, help)
//   NUMBER(name, type, minimum, maximum, default, help)
//   TEXT(name, type, help), empty by default
// clang-format off
#define HUNCH_FLAGS(SWITCH, NUMBER, TEXT) \
  /* When to compile */ \
  SWITCH(TieredCompilation, true, "Compile a method with the baseline compiler first, and then with the optimizer") \
  NUMBER(TieredStopAtLevel, int32_t, 0, 4, 4, "The highest tier to use") \
  NUMBER(CICompilerCount, int32_t, 0, 1024, 0, "Compiler threads; 0 follows the number of processors") \
  SWITCH(BackgroundCompilation, true, "Keep running while a method is compiled") \
  SWITCH(UseDrafts, true, "Have Hunch's own code generator draft tier 4's code, and LLVM polish what stays hot") \
  SWITCH(UseOnStackReplacement, true, "Enter compiled code from a running loop") \
  TEXT(CompileCommand, CompileCommands, "A command such as exclude or blackhole, then a method pattern") \
  TEXT(CompileCommandFile, std::string, "Read such commands from this file, one to a line") \
  TEXT(CompileOnly, std::vector<std::string>, "Compile only these methods, which commas separate") \
  SWITCH(DontCompileHugeMethods, true, "Keep a method of more than 8000 bytes from LLVM") \
  NUMBER(PerMethodTrapLimit, int32_t, 0, kMaxIntFlag, 100, "Instructions that lose one kind of bet before their method gives it up") \
  NUMBER(PerBytecodeTrapLimit, int32_t, 0, kMaxIntFlag, 1, "Traps of one guard before its code is thrown away") \
  NUMBER(PerMethodRecompilationCutoff, int32_t, 0, kMaxIntFlag, 24, "Recompilations before a method stops speculating") \
  SWITCH(UseCodeCacheFlushing, true, "Free code that was replaced, and cold code when the cache is full") \
  /* Heat */ \
  TEXT(HotSpotDetection, Detection, "counters, sampling or traces") \
  NUMBER(CompileThreshold, int32_t, 0, kMaxIntFlag, 10000, "Without tiers: calls plus back edges that make a method hot") \
  NUMBER(BackEdgeThreshold, int32_t, 0, kMaxIntFlag, 10700, "Without tiers: back edges that make a loop hot") \
  NUMBER(OnStackReplacePercentage, int32_t, 0, kMaxIntFlag, 140, "BackEdgeThreshold as a share of CompileThreshold") \
  NUMBER(InterpreterProfilePercentage, int32_t, 0, 100, 33, "Taken from that share when the one tier is tier 4") \
  NUMBER(CompileThresholdScaling, double, 0, 1e9, 1.0, "Factor that the parser applies to thresholds; 0 means -Xint") \
  SWITCH(UseCounterDecay, true, "Without tiers: halve invocation counters at collections") \
  NUMBER(CounterHalfLifeTime, int32_t, 0, kMaxIntFlag, 30, "Least number of seconds between two decays") \
  NUMBER(Tier3InvocationThreshold, int32_t, 0, kMaxIntFlag, 200, "Invocations that get a method baseline code") \
  NUMBER(Tier3MinInvocationThreshold, int32_t, 0, kMaxIntFlag, 100, "Invocations needed beside Tier3CompileThreshold") \
  NUMBER(Tier3CompileThreshold, int32_t, 0, kMaxIntFlag, 2000, "Invocations plus back edges that get it baseline code") \
  NUMBER(Tier3BackEdgeThreshold, int32_t, 0, kMaxIntFlag, 2000, "Back edges that get a running loop baseline code") \
  NUMBER(Tier3ThresholdScaling, double, 0, 1e9, 0.25, "Factor on those four; 1 if any threshold is given, or the program waits") \
  NUMBER(Tier4InvocationThreshold, int32_t, 0, kMaxIntFlag, 5000, "Invocations that get a method optimized") \
  NUMBER(Tier4MinInvocationThreshold, int32_t, 0, kMaxIntFlag, 600, "Invocations needed beside Tier4CompileThreshold") \
  NUMBER(Tier4CompileThreshold, int32_t, 0, kMaxIntFlag, 15000, "Invocations plus back edges that get it optimized") \
  NUMBER(Tier4BackEdgeThreshold, int32_t, 0, kMaxIntFlag, 40000, "Back edges that get a running loop optimized") \
  NUMBER(PolishThreshold, int32_t, 0, kMaxIntFlag, 100000, "Runs of a draft's average instruction that get it to LLVM") \
  NUMBER(Tier3LoadFeedback, int32_t, 1, kMaxIntFlag, 5, "Queued methods for each thread that double tier 3's thresholds") \
  NUMBER(Tier4LoadFeedback, int32_t, 1, kMaxIntFlag, 3, "Queued methods for each thread that double tier 4's thresholds") \
  NUMBER(Tier3DelayOn, int32_t, 0, kMaxIntFlag, 5, "Methods queued for each tier-4 thread above which tier 2 replaces 3") \
  NUMBER(Tier3DelayOff, int32_t, 0, kMaxIntFlag, 2, "Methods queued for each tier-4 thread at which tier 2 goes on to 3") \
  NUMBER(TieredCompileTaskTimeout, int32_t, 0, kMaxIntFlag, 50, "Milliseconds unused after which a queued method is dropped") \
  NUMBER(SamplingIntervalMicros, int32_t, 10, kMaxIntFlag, 1000, "Time between two samples of the running threads") \
  NUMBER(Tier3SampleThreshold, int32_t, 1, kMaxIntFlag, 1, "Samples that get a method baseline code") \
  NUMBER(Tier4SampleThreshold, int32_t, 1, kMaxIntFlag, 5, "Further samples that get it optimized") \
  NUMBER(TraceExitThreshold, int32_t, 1, kMaxIntFlag, 16, "Exits from a trace after which its method records more paths") \
  HUNCH_OPTIMIZATION_FLAGS(SWITCH, NUMBER, TEXT) \
  /* Memory */ \
  NUMBER(InitialHeapSize, size_t, 0, kMaxSizeFlag, 0, "-Xms; 0 means InitialRAMPercentage of MaxRAM") \
  NUMBER(MaxHeapSize, size_t, 0, kMaxSizeFlag, 0, "-Xmx; 0 means MaxRAMPercentage of MaxRAM") \
  NUMBER(MaxRAM, size_t, 0, kMaxSizeFlag, 0, "The memory that the heap is sized for; 0 means the machine's") \
  NUMBER(InitialRAMPercentage, double, 0, 100, 1.5625, "Share of MaxRAM for the initial heap") \
  NUMBER(MaxRAMPercentage, double, 0, 100, 25, "Share of MaxRAM for the largest heap") \
  NUMBER(MinRAMPercentage, double, 0, 100, 50, "The same, where this share is under 126 MiB") \
  SWITCH(UseCompressedOops, true, "Keep references in four bytes, if the heap is at most 32 GiB") \
  NUMBER(HeapBaseMinAddress, size_t, 0, kMaxSizeFlag, 2 * kGiB, "The lowest address for a heap with such references") \
  NUMBER(SoftRefLRUPolicyMSPerMB, int32_t, 0, kMaxIntFlag, 1000, "Life of an unused soft referent for each free MiB") \
  NUMBER(ParallelGCThreads, int32_t, 0, 1024, 0, "Threads that collect; 0 follows the number of processors") \
  NUMBER(MaxGCPauseMillis, size_t, 1, kMaxSizeFlag, 200, "The pause that young collections aim to stay under") \
  SWITCH(ClassUnloading, true, "Free the classes of a loader that nothing reaches; -Xnoclassgc turns it off") \
  NUMBER(MetaspaceSize, size_t, 0, kMaxSizeFlag, 21 * kMiB, "Least growth of unloadable classes that starts a collection") \
  NUMBER(MaxMetaspaceSize, size_t, 0, SIZE_MAX, SIZE_MAX, "Room for the classes of the program, as HotSpot counts") \
  SWITCH(UseEpsilonGC, false, "Never collect") \
  SWITCH(DisableExplicitGC, false, "Ignore System.gc") \
  SWITCH(ExitOnOutOfMemoryError, false, "Exit with status 3 when the heap runs out") \
  SWITCH(CrashOnOutOfMemoryError, false, "Crash when the heap runs out") \
  TEXT(OnOutOfMemoryError, std::vector<std::string>, "Run these shell commands when the heap first runs out") \
  SWITCH(HeapDumpOnOutOfMemoryError, false, "Write the heap to a file when it first runs out") \
  TEXT(HeapDumpPath, std::string, "That file, or the folder for java_pidPID.hprof") \
  NUMBER(HeapDumpGzipLevel, int32_t, 0, 9, 0, "Compress that file with gzip, at this level") \
  NUMBER(AutoBoxCacheMax, int32_t, 0, kMaxIntFlag, 127, "The highest int whose box Integer.valueOf shares") \
  NUMBER(NewSize, size_t, 0, kMaxSizeFlag, 0, "-Xmn, the size of the young generation; 0 lets it adapt") \
  NUMBER(MaxDirectMemorySize, size_t, 0, kMaxSizeFlag, 0, "Room for direct buffers; 0 means as much as the heap") \
  NUMBER(ThreadStackSize, size_t, 0, kGiB, kMiB, "-Xss; kept in bytes, though -XX:ThreadStackSize= counts KiB") \
  SWITCH(DeepRecursion, false, "Let each thread's stack grow as large as the heap may") \
  NUMBER(ReservedCodeCacheSize, size_t, 64 * kKiB, 2 * kGiB, 240 * kMiB, "Room for compiled code") \
  NUMBER(MaxJavaStackTraceDepth, int32_t, 0, kMaxIntFlag / 2, 1024, "Frames in a stack trace; 0 means all") \
  SWITCH(ShowCodeDetailsInExceptionMessages, true, "Say in a NullPointerException what was null") \
  SWITCH(StackTraceInThrowable, true, "Record a stack trace in each throwable") \
  SWITCH(ShowHiddenFrames, false, "Show the frames of lambdas and method handles in stack traces") \
  SWITCH(VMContinuations, true, "Run virtual threads as coroutines, and not each on a thread of its own") \
  /* The process */ \
  SWITCH(ReduceSignalUsage, false, "-Xrs; leave SIGINT, SIGTERM, SIGHUP and SIGQUIT alone") \
  SWITCH(MaxFDLimit, true, "Raise the limit on open files as far as is allowed") \
  TEXT(OnError, std::vector<std::string>, "Run these shell commands after a crash") \
  TEXT(ErrorFile, std::string, "Write the report of a crash to this file too") \
  SWITCH(CreateCoredumpOnCrash, true, "End a crash with its signal, and not with status 1") \
  /* Tools */ \
  SWITCH(UsePerfData, true, "Publish the file through which jps and jcmd find the process") \
  SWITCH(PerfDisableSharedMem, false, "Do not publish that file") \
  SWITCH(DisableAttachMechanism, false, "Let no tool attach") \
  SWITCH(StartAttachListener, false, "Listen for tools from the start, and not from the first signal") \
  SWITCH(EnableDynamicAgentLoading, true, "Let a tool load an agent") \
  SWITCH(PrintClassHistogram, false, "Print a histogram of the heap on SIGQUIT") \
  SWITCH(PrintConcurrentLocks, false, "List the locks of java.util.concurrent in the thread dump of SIGQUIT") \
  /* The machine */ \
  NUMBER(ActiveProcessorCount, int32_t, 0, kMaxIntFlag, 0, "The processors to count on; 0 means those available") \
  NUMBER(UseAVX, int32_t, 0, 3, 3, "The latest AVX that tier 4 may use: 1 for AVX, 2 for AVX2, 3 for AVX-512") \
  SWITCH(UseContainerSupport, true, "Follow a container's limits on memory and processors") \
  /* Seeing */ \
  SWITCH(PrintGC, false, "-verbose:gc; print a line for each collection") \
  SWITCH(PrintGCDetails, false, "-Xlog:gc*; print several lines for each") \
  SWITCH(PrintCompilation, false, "Print a line for each compilation") \
  SWITCH(PrintInlining, false, "Print each inlining decision") \
  SWITCH(PrintDependencies, false, "Print what each piece of compiled code depends on") \
  SWITCH(PrintDeoptimization, false, "Print a line for each deoptimization") \
  SWITCH(WarnOnGenericSites, true, "Warn when a promotion gives up, a constant is lost, or a bound is met") \
  SWITCH(PrintFlagsFinal, false, "Print every flag's value at the start") \
  SWITCH(PrintCommandLineFlags, false, "Print the flags that are not at their defaults, at the start") \
  SWITCH(PrintVMOptions, false, "Print each -XX option that was given, at the start") \
  SWITCH(PrintWarnings, true, "Print warnings") \
  SWITCH(DisplayVMOutputToStderr, false, "Send what the Print flags print to standard error") \
  TEXT(PrintIR, MethodPattern, "Print Hunch's IR for the matching methods") \
  TEXT(PrintIRAfter, NameFilter, "Have PrintIR show the graph after these passes, in place of the last") \
  TEXT(PrintLLVM, MethodPattern, "Print LLVM's IR for the matching methods") \
  TEXT(PrintObjectCode, MethodPattern, "Print tier 4's relocatable object for the matching methods") \
  TEXT(PrintAssembly, MethodPattern, "Print the machine code of the matching methods, or as a switch of all") \
  TEXT(StatsFile, std::string, "Write statistics to this file at exit, as JSON") \
  TEXT(EventLog, std::string, "Write events to this file, as JSON Lines") \
  SWITCH(LogPasses, false, "Add an event for each optional pass that runs") \
  SWITCH(LogSamples, true, "Add samples of where the threads spend their time, and of what they allocate") \
  TEXT(LogCode, MethodPattern, "Add the bytecode, IR, LLVM IR and machine code of the matching methods") \
  SWITCH(CITime, false, "Print at exit how long each tier and each pass took") \
  SWITCH(DumpPerfMapAtExit, false, "Name compiled code for perf, in /tmp/perf-PID.map") \
  TEXT(JitDumpDirectory, std::string, "Write jit-PID.dump in this folder, for perf inject") \
  SWITCH(RegisterCodeWithDebugger, false, "Name compiled code for gdb") \
  /* Profiles */ \
  TEXT(SaveProfile, std::string, "Write the profiles and the trap history to this file at exit, as JSON") \
  TEXT(LoadProfile, std::string, "Start from such a file, and compile early") \
  TEXT(AOTCacheOutput, std::string, "Write profiles and compiled code to this file at exit") \
  TEXT(AOTCache, std::string, "Start from such a file") \
  NUMBER(AOTWarmThreshold, int32_t, 0, kMaxIntFlag, 1500, "Invocations plus back edges that get a method into that file; 0 adds none") \
  /* Stress */ \
  NUMBER(FailGuardsEvery, int32_t, 0, kMaxIntFlag, 0, "Trap at each Nth guard although it holds") \
  TEXT(FailGuardsAt, std::string, "Force traps at this guard or call, at those that @FILE lists, or at all: *") \
  SWITCH(CountGuards, false, "Log at exit how often each guard and call of tier 4 was reached") \
  NUMBER(CollectEvery, int32_t, 0, kMaxIntFlag, 0, "Collect at each Nth allocation from main on") \
  SWITCH(StressUnloading, false, "Unload classes and evict code at every chance") \
  SWITCH(VerifyIR, false, "Check the IR after every pass") \
  SWITCH(VerifyHeap, false, "Check the heap before and after every collection") \
  /* Parsing */ \
  SWITCH(IgnoreUnrecognizedVMOptions, false, "Skip unknown options")

// Those that shape the optimizer's code, which an AOTCache must have been written with.
#define HUNCH_OPTIMIZATION_FLAGS(SWITCH, NUMBER, TEXT) \
  SWITCH(Speculate, true, "Compile with guards and assumptions") \
  SWITCH(PruneBranches, true, "Replace branches that were never taken by guards") \
  SWITCH(UseTypeProfile, true, "Bet on the types seen at calls and casts") \
  NUMBER(TypeProfileWidth, int32_t, 0, 8, 4, "Classes that are recorded at each call and cast") \
  SWITCH(UseBimorphicInlining, true, "Inline more than one receiver at a call") \
  SWITCH(UseContextProfiles, true, "Profile a shared method apart for each of its hot callers") \
  SWITCH(ProfileDrafts, true, "Have a draft count its branches and calls and watch its values, for the code that replaces it") \
  SWITCH(BetOnSettledBranches, true, "Prune the branches that a draft never took") \
  SWITCH(BetOnSettledTypes, true, "Bet on the one receiver that a call has met in a draft") \
  SWITCH(BetOnSettledValues, true, "Bet on the one divisor that a division has met in a draft") \
  SWITCH(BetOnSettledLengths, true, "Bet on the one length that a new array has had in a draft") \
  SWITCH(BetOnNarrowOperands, true, "Divide longs as ints, where they have always been that small in a draft") \
  SWITCH(UseSpecialization, true, "Give a @Specialize method a version for each hot object") \
  SWITCH(UseMergePoints, true, "Compile the body of a dispatch loop once for each guest position") \
  SWITCH(UseUnrollAnnotation, true, "Unroll the loops of an @Unroll method while the graph is built") \
  NUMBER(MaxGuestNodes, int32_t, 0, kMaxIntFlag, 40000, "Operations that may be left of a guest function after folding") \
  SWITCH(UseCHA, true, "Call a method directly while the loaded classes give it one implementation") \
  SWITCH(Inline, true, "Inline calls") \
  SWITCH(IncrementalInline, true, "Look at the calls again once constants and types have propagated") \
  NUMBER(NodeCountInliningCutoff, int32_t, 0, kMaxIntFlag, 1500, "Size of the graph at which inlining stops") \
  NUMBER(MaxInlineSize, int32_t, 0, kMaxIntFlag, 35, "Largest method, in bytes, inlined at a cold call") \
  NUMBER(FreqInlineSize, int32_t, 0, kMaxIntFlag, 325, "Largest method, in bytes, inlined at a hot call") \
  NUMBER(InlineSmallCode, int32_t, 0, kMaxIntFlag, 5000, "Largest machine code of a compiled method that is still inlined") \
  NUMBER(MaxInlineLevel, int32_t, 0, kMaxIntFlag, 15, "Deepest nesting of inlined calls") \
  NUMBER(MaxRecursiveInlineLevel, int32_t, 0, kMaxIntFlag, 1, "Times that a method is inlined into itself") \
  NUMBER(C1MaxInlineSize, int32_t, 0, 255, 35, "Largest method, in bytes, that the baseline compiler inlines") \
  SWITCH(DoEscapeAnalysis, true, "Replace objects that do not escape by their fields") \
  SWITCH(EliminateAllocations, true, "Let that analysis remove allocations") \
  SWITCH(PartialEscapeAnalysis, true, "Allocate an object only on the paths where it escapes") \
  SWITCH(EliminateAutoBox, true, "Remove boxes that are only unboxed") \
  SWITCH(DeferCollections, true, "Allocate small objects with no safepoint, until memory first runs out") \
  NUMBER(EliminateAllocationArraySizeLimit, int32_t, 0, kMaxIntFlag, 64, "Longest array that is replaced by scalars") \
  SWITCH(EliminateLocks, true, "Drop locking of objects that do not escape, and join adjacent locked regions") \
  SWITCH(UseLoopPredicate, true, "Hoist guards out of loops") \
  SWITCH(RangeCheckElimination, true, "Hoist range checks too") \
  NUMBER(LoopUnrollLimit, int32_t, 0, kMaxIntFlag, kMaxIntFlag, "Unroll only loops with fewer instructions than this") \
  SWITCH(LoopPeeling, true, "Compile the first iteration of a loop apart, where that simplifies the others") \
  SWITCH(UseSuperWord, true, "Vectorize loops") \
  SWITCH(FoldStableFields, true, "Treat @Stable fields as constants once they are set") \
  SWITCH(FoldUnchangedFields, true, "Treat a field as a constant while nothing has rewritten it") \
  SWITCH(ImplicitNullChecks, true, "Let an access through null fault, in place of a test") \
  SWITCH(UseIntrinsics, true, "Replace well-known library methods by special code") \
  SWITCH(UseLibmIntrinsic, true, "Take Math.sin and its kin from the C library, not from StrictMath") \
  NUMBER(PromotionCacheSize, int32_t, 1, 16, 4, "Values or classes that one call of promote may make constants") \
  TEXT(DisableSpeculation, NameFilter, "Do not make the bets with these names") \
  TEXT(DisablePass, NameFilter, "Leave out the passes with these names") \
  TEXT(Plugin, std::vector<std::string>, "Load this shared library into the compiler") \
  TEXT(LLVMPasses, std::string, "Run this pipeline, in the syntax of opt -passes, in place of Hunch's")
// clang-format on

/// How hot methods are found.
enum class Detection : uint8_t { Counters, Sampling, Traces };
inline constexpr std::string_view kDetectionNames[] = {"counters", "sampling", "traces"};

enum class ExecutionMode : uint8_t {
  Mixed,     ///< -Xmixed: interpret, and compile what gets hot.
  Interpret, ///< -Xint: never compile.
  Compile,   ///< -Xcomp: compile each method at its first call.
};

/// The settings of one engine. FlagParser fills them in from options.
struct Flags {
  ExecutionMode mode = ExecutionMode::Mixed;
  bool isStackSizeGiven = false;

#define HUNCH_SWITCH(name, initial, help) bool name = initial;
#define HUNCH_NUMBER(name, type, minimum, maximum, initial, help) type name = initial;
#define HUNCH_TEXT(name, type, help) type name = {};
  HUNCH_FLAGS(HUNCH_SWITCH, HUNCH_NUMBER, HUNCH_TEXT)
#undef HUNCH_SWITCH
#undef HUNCH_NUMBER
#undef HUNCH_TEXT

  /// With a Plugin: the -XX options that Hunch does not know, without that prefix.
  std::vector<std::string> pluginOptions;
  LogOptions log;

  /// MaxHeapSize and InitialHeapSize, or HotSpot's defaults for this machine where they are 0.
  size_t maxHeapBytes() const;
  size_t initialHeapBytes() const;
  /// ActiveProcessorCount, or else the processors that the affinity mask and a container's quota allow.
  int processorCount() const;
  /// ParallelGCThreads, or HotSpot's default for those processors where it is 0.
  int collectorThreads() const;
};

/// The table that -XX:+PrintFlagsFinal shows: a line for each flag, sorted by name, with no final newline.
std::string describeFlags(const Flags& flags);
/// The options that give these flags, for those that are not at their defaults, with spaces between them.
std::string describeChangedFlags(const Flags& flags);

/// The option that gives one flag its value, such as "-XX:+Inline". Nothing if there is no such flag.
std::optional<std::string> optionFor(const Flags& flags, std::string_view name);

/// The flags that shape the optimizer's code, each as "Name=value".
std::vector<std::string> listOptimizationFlags(const Flags& flags);
/// One line of that table.
std::string describeFlag(std::string_view type, std::string_view name, std::string_view value, std::string_view origin);

} // namespace hunch
