#include "support/options/HotSpotOptions.h"

#include "support/ParseSize.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hunch {

namespace {

using enum HotSpotOption::Treatment;
using llvm::StringRef;

struct MissingFeature {
  HotSpotOption::Treatment treatment;
  std::string_view feature;
  StringRef flags;
};

// Each of these flags asks for the feature unless it is off, empty or at its default number.
// clang-format off
constexpr MissingFeature kMissingFeatures[] = {
    {Refused, "Java Flight Recorder (JFR)",
     "FlightRecorder FlightRecorderOptions StartFlightRecording"},
    {Refused, "compilers in Java (JVMCI)",
     "BootstrapJVMCI EagerJVMCI EnableJVMCI EnableJVMCIProduct UseGraalJIT UseJVMCICompiler UseJVMCINativeLibrary"},
    {Refused, "DTrace probes",
     "DTraceAllocProbes DTraceMethodProbes DTraceMonitorProbes ExtendedDTraceProbes"},
    {Refused, "HotSpot's test interfaces",
     "DeoptimizeOnAllocationException ExecutingUnitTests InjectGCWorkerCreationFailure MallocLimit "
     "MallocMaxTestWords ReplayCompiles WhiteBoxAPI"},
    {Refused, "stopping or ending the VM on such an event",
     "AbortVMOnAOTCodeFailure AbortVMOnCompilationFailure AbortVMOnException AbortVMOnExceptionMessage "
     "AbortVMOnSafepointTimeout AbortVMOnVMOperationTimeout DiagnoseSyncOnValueBasedClasses PauseAtExit "
     "PauseAtStartup PauseAtStartupFile SelfDestructTimer ShowMessageBoxOnError"},
    {Refused, "a heap in a file",
     "AllocateHeapAt"},
    {Refused, "other identity hashes",
     "hashCode"},
    {Refused, "adding or removing methods in a redefinition",
     "AllowRedefinitionToAddDeleteMethods"},
    {Refused, "looser rules for classes",
     "AllowParallelDefineClass PreserveAllAnnotations RelaxAccessControlCheck"},
    {Refused, "HotSpot's archives; use -XX:AOTCacheOutput",
     "AOTConfiguration DumpSharedSpaces PrintSharedArchiveAndExit"},
    {Ineffective, "archives of shared classes",
     "ArchiveClassesAtExit AutoCreateSharedArchive DumpLoadedClassList DynamicDumpSharedSpaces RecordDynamicDumpInfo"},
    {Ineffective, "compiler directives; use -XX:CompileCommandFile",
     "CompilerDirectivesFile"},
    {Ineffective, "switching off single intrinsics; use -XX:-UseIntrinsics",
     "ControlIntrinsic DisableIntrinsic"},
    {Ineffective, "heap dumps around collections",
     "HeapDumpAfterFullGC HeapDumpBeforeFullGC"},
    {Ineffective, "HotSpot's logs; use -XX:EventLog",
     "LogClassLoadingCauseFor LogCompilation LogFile LogTouchedMethods LogVMOutput"},
    {Ineffective, "this report of HotSpot's",
     "AOTPrintTrainingInfo BCEATraceLevel CIPrintCompileQueue CIPrintCompilerName CompilerDirectivesPrint "
     "ErrorFileToStdout JVMCIPrintProperties NUMAStats PerfDataSaveFile PerfDataSaveToFile PrintAdapterHandlers "
     "PrintBiasedLockingStatistics PrintCodeCache PrintCodeCacheOnCompilation PrintCodeHeapAnalytics "
     "PrintCompilation2 PrintCompilerMemoryStatisticsAtExit PrintExtendedThreadInfo PrintFlagsInitial "
     "PrintFlagsRanges PrintInterpreter PrintIntrinsics PrintMemoryMapAtExit PrintMetaspaceStatisticsAtExit "
     "PrintMethodData PrintMethodFlushingStatistics PrintMethodHandleStubs PrintNMTStatistics PrintNMethods "
     "PrintNativeNMethods PrintOptoAssembly PrintPreciseBiasedLockingStatistics PrintPreciseRTMLockingStatistics "
     "PrintSharedDictionary PrintSignatureHandlers PrintStringTableStatistics PrintStubCode PrintTieredEvents "
     "PrintTouchedMethodsAtExit PrintVMInfoAtExit SafepointTimeout ShowCarrierFrames SuppressFatalErrorMessage "
     "ThreadPriorityVerbose TimeLinearScan TraceCompilerThreads TraceJVMTI TraceSpilling TraceTypeProfile"},
};
// clang-format on

/// Options of other forms than -XX, by their starts.
constexpr MissingFeature kOtherOptions[] = {
    {Refused, "debuggers (JDWP)", "-agentlib:jdwp -Xrunjdwp"},
    {Refused, "agents that start with -Xrun; use -agentlib", "-Xrun"},
    {Refused, "replacing the boot class path", "-Xbootclasspath:"},
    {Refused, "prepending to the boot class path", "-Xbootclasspath/p:"},
    {Refused, "HotSpot's archives; use -XX:AOTCacheOutput", "-Xshare:dump -XX:AOTMode=record -XX:AOTMode=create"},
    {Ineffective, "logging of native methods", "-verbose:jni"},
    {Ineffective, "logging of modules", "-verbose:module"},
};

constexpr StringRef kIgnoredOptions[] = {"-Xshare:auto", "-Xshare:on", "-Xshare:off", "-Xverify:remote", "-Xverify:all",
                                         "-Xverify",     "-Xfuture",   "-Xcheck:jni", "-Xdebug",         "-Xnoagent"};

constexpr std::pair<StringRef, std::string_view> kSameOptions[] = {
    {"-Xrs", "-XX:+ReduceSignalUsage"}, {"-Xnoclassgc", "-XX:-ClassUnloading"}, {"-verbose:gc", "-XX:+PrintGC"},
    {"-XX:-UseCompiler", "-Xint"},      {"-XX:-UseInterpreter", "-Xcomp"},
};

constexpr std::pair<StringRef, std::string_view> kSameSwitches[] = {
    {"TraceDeoptimization", "PrintDeoptimization"},
    {"FoldStableValues", "FoldStableFields"},
    {"VerifyBeforeGC", "VerifyHeap"},
    {"VerifyAfterGC", "VerifyHeap"},
    {"InlineNatives", "UseIntrinsics"},
    {"CreateMinidumpOnCrash", "CreateCoredumpOnCrash"},
};

/// A fraction of N is a percentage of 100 / N.
constexpr std::pair<StringRef, std::string_view> kFractions[] = {{"MaxRAMFraction", "MaxRAMPercentage"},
                                                                 {"DefaultMaxRAMFraction", "MaxRAMPercentage"},
                                                                 {"MinRAMFraction", "MinRAMPercentage"},
                                                                 {"InitialRAMFraction", "InitialRAMPercentage"}};

/// `text` follows the "-XX:".
std::optional<HotSpotOption> findFlag(StringRef text) {
  const StringRef sign = text.take_front(text.starts_with("+") || text.starts_with("-") ? 1 : 0);
  const auto [name, value] = text.drop_front(sign.size()).split('=');
  for (const auto& [theirs, ours] : kSameSwitches)
    if (name == theirs) return {{Translated, fmt::format("-XX:{}{}", sign.str(), ours)}};
  for (const auto& [theirs, ours] : kFractions)
    if (const size_t divisor = name == theirs ? parseSize(value).value_or(0) : 0; divisor != 0)
      return {{Translated, fmt::format("-XX:{}={}", ours, 100.0 / static_cast<double>(divisor))}};
  const bool isOff = sign == "-" || value == (name == "hashCode" ? "5" : "0") || text.ends_with("=");
  for (const auto& [treatment, feature, flags] : kMissingFeatures)
    if (llvm::is_contained(llvm::split(flags, ' '), name)) return {{isOff ? Ignored : treatment, std::string(feature)}};
  if (text == "+UseCompiler" || text == "+UseInterpreter" || onlyTunesHotSpot(name)) return {{Ignored}};
  return std::nullopt;
}

} // namespace

std::optional<HotSpotOption> findHotSpotOption(std::string_view option) {
  StringRef text = option;
  for (const auto& [treatment, feature, starts] : kOtherOptions)
    if (llvm::any_of(llvm::split(starts, ' '), [&](StringRef start) { return text.starts_with(start); }))
      return {{treatment, std::string(feature)}};
  if (llvm::is_contained(kIgnoredOptions, text)) return {{Ignored}};
  for (const auto& [theirs, ours] : kSameOptions)
    if (text == theirs) return {{Translated, std::string(ours)}};
  return text.consume_front("-XX:") ? findFlag(text) : std::nullopt;
}

} // namespace hunch
