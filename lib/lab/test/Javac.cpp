#include "lab/test/Javac.h"

#include "lab/Files.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace hunch::lab {

namespace {

/// Starting javac costs ten times as much as a small compilation, so from this many on one JVM makes them all.
constexpr size_t kFewestInBatch = 4;
constexpr double kSecondsForCall = 300;

/// Reads calls, each a list of arguments that end in NUL, with one more NUL after it. Prints the index of each success.
constexpr std::string_view kBatchDriver = R"(
public class Batch {
    public static void main(String[] args) throws java.io.IOException {
        String[] calls = new String(System.in.readAllBytes(), "UTF-8").split("\0\0");
        var javac = java.util.spi.ToolProvider.findFirst("javac").get();
        java.util.stream.IntStream.range(0, calls.length).parallel().forEach(i -> {
            var silence = new java.io.PrintWriter(java.io.Writer.nullWriter());
            if (javac.run(silence, silence, calls[i].split("\0")) == 0) System.out.println(i);
        });
    }
}
)";

/// Paths reach a JVM in its locale's encoding, which must cover any script.
const Words kEnvironment = {"LC_ALL=C.UTF-8"};

/// The indexes of the calls that succeeded, as text. The others are left for javac itself to explain.
std::set<std::string, std::less<>> runBatch(const std::vector<Words>& calls, const std::string& jdk, unsigned jobs) {
  const Expected<std::string> folder = makeTemporaryFolder("hunch-javac");
  if (!folder) return {};
  std::string input;
  for (const Words& call : calls) {
    for (const std::string& word : call) input.append(word).push_back('\0');
    input.push_back('\0');
  }
  const Command command{.words = {jdk + "/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                                  fmt::format("-Djava.util.concurrent.ForkJoinPool.common.parallelism={}", jobs - 1),
                                  *folder + "/Batch.java"},
                        .inputFile = *folder + "/calls",
                        .environment = kEnvironment};
  std::set<std::string, std::less<>> succeeded;
  if (writeFile(command.words.back(), kBatchDriver) && writeFile(command.inputFile, input)) {
    const Outcome outcome = run(command, {.seconds = kSecondsForCall + calls.size()});
    for (const std::string_view line : splitLines(outcome.out)) succeeded.emplace(trim(line));
  }
  removeFolder(*folder);
  return succeeded;
}

Expected<void> runAlone(const Words& call, const std::string& jdk) {
  Command command{.words = {jdk + "/bin/javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"},
                  .environment = kEnvironment};
  command.words.insert(command.words.end(), call.begin(), call.end());
  const Outcome outcome = run(command, {.seconds = kSecondsForCall});
  if (outcome.exitedWith(0)) return {};
  return Error{fmt::format("does not compile: javac {}\n{}repeat with: {}", outcome.describeEnd(),
                           indent(outcome.out + outcome.err, "  | ", 30), command.text())};
}

} // namespace

std::vector<Expected<void>> runJavac(const std::vector<Words>& calls, const Toolchain& toolchain, unsigned jobs) {
  if (!toolchain.jdk) return std::vector<Expected<void>>(calls.size(), toolchain.jdk.error());
  std::set<std::string, std::less<>> done;
  if (calls.size() >= kFewestInBatch) done = runBatch(calls, *toolchain.jdk, jobs);
  std::vector<Expected<void>> results(calls.size());
  parallelFor(calls.size(), jobs, [&](size_t index) {
    if (!done.contains(std::to_string(index))) results[index] = runAlone(calls[index], *toolchain.jdk);
  });
  return results;
}

std::string sourceForJavac(const std::string& path, const std::string& scratchFolder) {
  if (path.ends_with(".java") || !hasExtension(path, ".java")) return path;
  const std::string copy =
      fmt::format("{}/sources/{}.java", scratchFolder, std::filesystem::path(path).stem().string());
  const Expected<std::string> text = readFile(path);
  return text && writeFile(copy, *text) ? copy : path;
}

} // namespace hunch::lab
