#pragma once

#include <array>
#include <string_view>

namespace hunch {

// HotSpot's options that Hunch does not implement. docs/options.md lists them.

/// -XX flags that cannot change a result here, and are accepted with any value.
inline constexpr auto kIgnoredFlags = std::to_array<std::string_view>(
    {// Nothing is locked.
     "UnlockDiagnosticVMOptions", "UnlockExperimentalVMOptions",
     // There is one collector, and it tunes itself.
     "UseSerialGC", "UseParallelGC", "UseG1GC", "UseZGC", "UseShenandoahGC", "ConcGCThreads", "GCTimeRatio",
     "G1HeapRegionSize", "NewRatio", "MaxNewSize", "SurvivorRatio", "MaxTenuringThreshold", "MinHeapFreeRatio",
     "MaxHeapFreeRatio", "UseAdaptiveSizePolicy", "UseGCOverheadLimit", "ExplicitGCInvokesConcurrent",
     "UseStringDeduplication", "UseTLAB", "ParallelRefProcEnabled", "InitiatingHeapOccupancyPercent",
     "G1ReservePercent", "G1NewSizePercent", "G1MaxNewSizePercent", "TargetSurvivorRatio", "ScavengeBeforeFullGC",
     "UseCondCardMark",
     // Memory layout.
     "AlwaysPreTouch", "UseLargePages", "UseTransparentHugePages", "UseNUMA", "UseCompressedClassPointers",
     "CompressedClassSpaceSize", "InitialCodeCacheSize", "StringTableSize", "SegmentedCodeCache",
     // Machinery that Hunch lacks.
     "UsePerfData", "PerfDisableSharedMem", "DisableAttachMechanism", "SharedArchiveFile", "UseBiasedLocking",
     "HeapDumpPath", "ErrorFile", "CreateCoredumpOnCrash", "OmitStackTraceInFastThrow", "OptimizeStringConcat",
     "NativeMemoryTracking", "GuaranteedSafepointInterval", "DebugNonSafepoints", "PreserveFramePointer",
     "RestrictContended", "BytecodeVerificationLocal", "BytecodeVerificationRemote"});

/// Other options that are accepted and do nothing.
inline constexpr auto kIgnoredOptions = std::to_array<std::string_view>(
    {"-Xshare:auto", "-Xshare:on", "-Xshare:off", "-Xverify:remote", "-Xverify:all", "-Xverify", "-Xfuture",
     "-Xcheck:jni", "-XX:-HeapDumpOnOutOfMemoryError", "-XX:-FlightRecorder"});

struct UnsupportedOption {
  std::string_view prefix;
  std::string_view feature;
};

/// Options that are accepted with a warning: a program runs the same without them, but its user would miss the output.
inline constexpr auto kIneffectiveOptions = std::to_array<UnsupportedOption>({
    {"-XX:+HeapDumpOnOutOfMemoryError", "heap dumps"},
    {"-XX:+PrintCommandLineFlags", "listing only the flags that were set; use -XX:+PrintFlagsFinal"},
    {"-XX:ArchiveClassesAtExit", "archives of shared classes"},
    {"-verbose:jni", "logging of native methods"},
    {"-verbose:module", "logging of modules"},
});

/// Options that are refused even under -XX:+IgnoreUnrecognizedVMOptions, since the user counts on their effect.
inline constexpr auto kUnsupportedOptions = std::to_array<UnsupportedOption>({
    {"-javaagent", "Java agents"},
    {"-agentlib", "JVMTI agents"},
    {"-agentpath", "JVMTI agents"},
    {"-Xrun", "JVMTI agents"},
    {"-Xdebug", "JVMTI agents"},
    {"-XX:StartFlightRecording", "Java Flight Recorder (JFR)"},
    {"-XX:FlightRecorderOptions", "Java Flight Recorder (JFR)"},
    {"-XX:+FlightRecorder", "Java Flight Recorder (JFR)"},
});

} // namespace hunch
