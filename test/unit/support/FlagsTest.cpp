#include "support/FlagParser.h"
#include "support/Machine.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace hunch {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

Flags accepted(const std::vector<std::string>& options) {
  Expected<Flags> flags = parseFlags(options);
  EXPECT_TRUE(flags) << flags.error().message;
  return flags ? *flags : Flags();
}

std::string refusal(const std::vector<std::string>& options) {
  Expected<Flags> flags = parseFlags(options);
  return flags ? "(accepted)" : flags.error().message;
}

bool matches(std::string_view pattern, std::string_view className, std::string_view methodName) {
  return MethodPattern::parse(pattern)->matches(className, methodName);
}

TEST(Flags, ParsesEachKindOfValue) {
  const Flags flags = accepted({"-XX:-Inline", "-XX:+VerifyIR", "-XX:MaxInlineSize=2k", "-XX:StatsFile=a=b.json",
                                "-XX:PrintIR=A::b", "-Xcomp", "-Xbatch", "-Xms8M", "-Xmx1g", "-Xmn4m", "-Xss512k"});
  EXPECT_FALSE(flags.Inline);
  EXPECT_TRUE(flags.VerifyIR);
  EXPECT_EQ(flags.MaxInlineSize, 2048);
  EXPECT_EQ(flags.StatsFile, "a=b.json");
  EXPECT_TRUE(flags.PrintIR.matches("A", "b"));
  EXPECT_FALSE(flags.PrintLLVM.matches("A", "b"));
  EXPECT_EQ(flags.mode, ExecutionMode::Compile);
  EXPECT_FALSE(flags.BackgroundCompilation);
  EXPECT_EQ(flags.InitialHeapSize, 8 * kMiB);
  EXPECT_EQ(flags.MaxHeapSize, kGiB);
  EXPECT_EQ(flags.NewSize, 4 * kMiB);
  EXPECT_EQ(flags.ThreadStackSize, 512 * kKiB);
}

TEST(Flags, TheLastOptionWins) {
  EXPECT_EQ(accepted({"-Xint", "-Xmixed"}).mode, ExecutionMode::Mixed);
  EXPECT_TRUE(accepted({"-XX:-Inline", "-XX:+Inline"}).Inline);
}

TEST(Flags, SettlesDependentFlags) {
  EXPECT_EQ(accepted({"-XX:CompileThresholdScaling=0.5", "-XX:CompileThreshold=100"}).CompileThreshold, 50);
  EXPECT_EQ(accepted({"-XX:CompileThresholdScaling=1e9"}).Tier4BackEdgeThreshold, kMaxIntFlag);
  EXPECT_EQ(accepted({"-XX:CompileThresholdScaling=0"}).mode, ExecutionMode::Interpret);
  EXPECT_EQ(accepted({"-XX:ThreadStackSize=256"}).ThreadStackSize, 256 * kKiB);
  EXPECT_EQ(accepted({"-Xmx4m"}).InitialHeapSize, 4 * kMiB);
  EXPECT_EQ(accepted({"-Xms2t"}).MaxHeapSize, 2048 * kGiB);
}

TEST(Flags, ClassicThresholdsSetTheTiersInProportion) {
  const Flags defaults;
  const Flags flags = accepted({"-XX:CompileThreshold=" + std::to_string(defaults.Tier4InvocationThreshold / 10),
                                "-XX:Tier3CompileThreshold=7"});
  EXPECT_EQ(flags.Tier4InvocationThreshold, defaults.Tier4InvocationThreshold / 10);
  EXPECT_EQ(flags.Tier3InvocationThreshold, defaults.Tier3InvocationThreshold / 10);
  EXPECT_EQ(flags.Tier3CompileThreshold, 7);
  EXPECT_EQ(flags.Tier4BackEdgeThreshold, defaults.Tier4BackEdgeThreshold);
}

TEST(Flags, CompilerThreadsFollowTheProcessors) {
  EXPECT_EQ(accepted({"-XX:ActiveProcessorCount=1"}).CICompilerCount, 2);
  EXPECT_EQ(accepted({"-XX:ActiveProcessorCount=4"}).CICompilerCount, 3);
  EXPECT_EQ(accepted({"-XX:ActiveProcessorCount=16"}).CICompilerCount, 12);
}

TEST(Flags, SizesTheHeapAsAShareOfMemory) {
  EXPECT_EQ(accepted({"-XX:MaxRAM=4g"}).MaxHeapSize, kGiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=4g"}).InitialHeapSize, 64 * kMiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=4g", "-XX:MaxRAMPercentage=75.0"}).MaxHeapSize, 3 * kGiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=4g", "-XX:InitialRAMPercentage=12.5"}).InitialHeapSize, 512 * kMiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=300m"}).MaxHeapSize, 126 * kMiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=100m"}).MaxHeapSize, 50 * kMiB);
  EXPECT_EQ(accepted({"-XX:MaxRAM=100m", "-XX:MinRAMPercentage=80"}).MaxHeapSize, 80 * kMiB);
  EXPECT_EQ(accepted({"-XX:MaxRAMPercentage=1", "-Xmx3g"}).MaxHeapSize, 3 * kGiB);
  EXPECT_THAT(refusal({"-XX:MaxRAMPercentage=101"}), HasSubstr("from 0 to 100"));
}

TEST(Flags, CountsProcessors) {
  EXPECT_EQ(accepted({"-XX:ActiveProcessorCount=37"}).processorCount(), 37);
  EXPECT_EQ(accepted({"-XX:-UseContainerSupport"}).processorCount(), allowedProcessorCount());
}

TEST(Flags, SuggestsTheNearestName) {
  EXPECT_EQ(refusal({"-XX:+PrintCompilaton"}),
            "Unrecognized VM option 'PrintCompilaton'\nDid you mean '(+/-)PrintCompilation'?");
  EXPECT_THAT(refusal({"-XX:maxinlinesize=3"}), HasSubstr("'MaxInlineSize=<value>'"));
  EXPECT_EQ(refusal({"-Xfast"}), "Unrecognized option: -Xfast");
}

TEST(Flags, IgnoresUnknownOptionsOnRequestWhereverItIsMade) {
  EXPECT_FALSE(accepted({"-XX:+Nope", "-Xnope", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:-Inline"}).Inline);
  EXPECT_THAT(refusal({"-XX:+IgnoreUnrecognizedVMOptions", "-javaagent:a.jar"}), HasSubstr("not support agents"));
  EXPECT_THAT(refusal({"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+EnableJVMCI"}), HasSubstr("(JVMCI)"));
  EXPECT_EQ(refusal({"-XX:+UseG1GC", "-XX:MaxMetaspaceSize=1g", "-Xshare:off", "-server"}), "(accepted)");
}

TEST(Flags, RefusesBadValues) {
  for (const char* value : {"", "x", "-1", "1.5", "3g", "1kk", "99999999999999999999", "17179869184g"})
    EXPECT_THAT(refusal({std::string("-XX:CompileThreshold=") + value}), HasSubstr("from 0 to 2147483647")) << value;
  EXPECT_THAT(refusal({"-XX:CompileThresholdScaling=nan"}), HasSubstr("Improperly specified"));
  EXPECT_THAT(refusal({"-XX:Inline"}), HasSubstr("Missing +/-"));
  EXPECT_THAT(refusal({"-XX:+Inline=1"}), HasSubstr("takes no value"));
  EXPECT_THAT(refusal({"-XX:+CollectEvery"}), HasSubstr("Unexpected +/-"));
  EXPECT_THAT(refusal({"-XX:CollectEvery"}), HasSubstr("expected =<value>"));
  EXPECT_EQ(refusal({"-Xmx1q"}), "Invalid maximum heap size: -Xmx1q");
  EXPECT_THAT(refusal({"-Xmx1k"}), HasSubstr("Too small maximum heap"));
  EXPECT_THAT(refusal({"-Xms2g", "-Xmx1g"}), HasSubstr("larger value than the maximum"));
  EXPECT_THAT(refusal({"-Xss1k"}), HasSubstr("too small"));
  EXPECT_THAT(refusal({"-XX:CompileCommand=break,A::b"}), HasSubstr("'break' is not supported"));
  EXPECT_THAT(refusal({"-XX:CompileCommand=exclude"}), HasSubstr("Bad method pattern"));
}

TEST(Flags, DescribesFinalValues) {
  const std::string table = describeFlags(accepted({"-XX:-Inline", "-Xmx1g"}));
  EXPECT_THAT(table, ContainsRegex("bool Inline += false"));
  EXPECT_THAT(table, ContainsRegex("size_t MaxHeapSize += 1073741824"));
}

TEST(Flags, TheManualNamesEveryOption) {
  std::string page;
  std::getline(std::ifstream(HUNCH_OPTIONS_PAGE), page, '\0');
  const auto expectNamed = [&](std::string_view name) {
    EXPECT_NE(page.find('`' + std::string(name) + '`'), std::string::npos) << name;
  };
#define HUNCH_EXPECT_NAMED(name, ...) expectNamed(#name);
  HUNCH_FLAGS(HUNCH_EXPECT_NAMED, HUNCH_EXPECT_NAMED, HUNCH_EXPECT_NAMED)
}

TEST(MethodPattern, ADescriptorPicksAnOverload) {
  for (const char* text : {"C::run(Lp/A;I)V", "C.run(Lp.A;I)V", "C run (Lp/A;I)V", "C,run,(Lp/A;I)", "*::*(Lp/A;"}) {
    const Expected<MethodPattern> pattern = MethodPattern::parse(text);
    ASSERT_TRUE(pattern) << text;
    EXPECT_TRUE(pattern->matches("C", "run", "(Lp/A;I)V")) << text;
    EXPECT_FALSE(pattern->matches("C", "run", "(I)V")) << text;
  }
}

TEST(MethodPattern, TakesEachOfHotSpotsForms) {
  for (const char* pattern : {"a.b.C::run", "a/b/C.run", "a/b/C,run", "a/b/C run", "*", "*::run", "a.*::*", "*C.r*n"}) {
    EXPECT_TRUE(matches(pattern, "a/b/C", "run")) << pattern;
    EXPECT_TRUE(matches(pattern, "a.b.C", "run")) << pattern;
  }
  for (const char* pattern : {"C::run", "a.b.C::ru", "a.b.C::runs", "b.*::*", "*D.*"})
    EXPECT_FALSE(matches(pattern, "a/b/C", "run")) << pattern;
  EXPECT_TRUE(matches("Main*::<init>", "Main$1", "<init>"));
  for (const char* pattern : {"", "run", "C::", "::run", "A::b::c", "()V", "C::run(*)V"})
    EXPECT_FALSE(MethodPattern::parse(pattern)) << pattern;
}

TEST(NameFilter, TheLastPatternThatMatchesDecides) {
  const NameFilter filter = accepted({"-XX:DisableSpeculation=*@A::*", "-XX:DisableSpeculation=!non_null@*",
                                      "-XX:DisableSpeculation=non_null@A::f([I)V:3"})
                                .DisableSpeculation;
  EXPECT_TRUE(filter.contains("in_range@A::g:1"));
  EXPECT_FALSE(filter.contains("in_range@B::g:1"));
  EXPECT_FALSE(filter.contains("non_null@A::g:1"));
  EXPECT_TRUE(filter.contains("non_null@A::f([I)V:3"));
  EXPECT_FALSE(filter.contains("non_null@A::f([I)V:30"));
}

TEST(Flags, RefusesAPassThatDoesNotExist) {
  EXPECT_TRUE(accepted({"-XX:DisablePass=llvm:*"}).DisablePass.contains("llvm:gvn"));
  EXPECT_THAT(refusal({"-XX:DisablePass=gvn"}), HasSubstr("'gvn' is none of simplify-control-flow, "));
  EXPECT_THAT(refusal({"-XX:DisablePass=!build-graph"}), HasSubstr("'build-graph' is none of"));
  EXPECT_THAT(refusal({"-XX:DisableSpeculation="}), HasSubstr("expected a name"));
}

TEST(CompileCommands, CombineAsHotSpotsDo) {
  const CompileCommands commands =
      accepted({"-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,A::*", "-XX:CompileCommand=exclude A::slow",
                "-XX:CompileCommand=inline,A::*", "-XX:CompileCommand=dontinline,A::big"})
          .CompileCommand;
  EXPECT_TRUE(commands.mayCompile("A", "big"));
  EXPECT_FALSE(commands.mayCompile("A", "slow"));
  EXPECT_FALSE(commands.mayCompile("B", "run"));
  EXPECT_TRUE(commands.forcesInline("A", "run"));
  EXPECT_FALSE(commands.forcesInline("A", "big"));
  EXPECT_TRUE(commands.forbidsInline("A", "slow"));
  EXPECT_TRUE(CompileCommands().mayCompile("B", "run"));
}

TEST(ControlGroups, FindsTheLowestLimitOfAGroupAndItsAncestors) {
  const std::filesystem::path root = testing::TempDir() + "cgroup" + std::to_string(getpid());
  const auto write = [&](const char* name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  write("a/b/memory.max", "max\n");
  write("a/memory.max", "5000\n");
  write("memory/memory.limit_in_bytes", "7000\n");
  write("version2", "0::/a/b\n");
  write("version1", "3:cpu,cpuacct:/a\n2:memory:/not/mounted\n");
  write("unlimited", "0::/\n");
  write("a/b/cpu.max", "max 100000\n");
  write("a/cpu.max", "250000 100000\n");
  write("cpu/cpu.cfs_quota_us", "-1\n");
  write("cpu/a/cpu.cfs_quota_us", "50000\n");
  write("cpu/a/cpu.cfs_period_us", "100000\n");
  const auto groups = [&](const char* name) { return ControlGroups{root / name, root}; };
  EXPECT_EQ(groups("version2").memoryLimit(), 5000);
  EXPECT_EQ(groups("version1").memoryLimit(), 7000);
  EXPECT_EQ(groups("unlimited").memoryLimit(), std::nullopt);
  EXPECT_EQ(groups("version2").processorLimit(), 3);
  EXPECT_EQ(groups("version1").processorLimit(), 1);
  EXPECT_EQ(groups("unlimited").processorLimit(), std::nullopt);
  std::filesystem::remove_all(root);
}

} // namespace
} // namespace hunch
