#include "lab/bench/results/Setting.h"

#include "lab/Parallel.h"
#include "lab/Text.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <sys/utsname.h>

namespace hunch::lab {

namespace {

/// From the first line of the form `KEY="VALUE"` or `KEY : VALUE`.
std::string findValue(const std::string& path, std::string_view key) {
  const Expected<std::string> text = readFile(path);
  if (!text) return "";
  for (llvm::StringRef line : splitLines(*text)) {
    if (!line.consume_front(key)) continue;
    line = line.ltrim();
    if (line.consume_front("=") || line.consume_front(":")) return line.trim().trim('"').str();
  }
  return "";
}

} // namespace

Setting Setting::ofThisMachine(std::string hunchVersion, const Toolchain& toolchain) {
  utsname kernel = {};
  uname(&kernel);
  const std::string distribution = findValue("/etc/os-release", "PRETTY_NAME");
  return {.hunch = std::move(hunchVersion),
          .llvm = LLVM_VERSION_STRING,
          .jdk = toolchain.jdkVersion,
          .system =
              fmt::format("{}{}{} {}", distribution, distribution.empty() ? "" : ", ", kernel.sysname, kernel.release),
          .processor = findValue("/proc/cpuinfo", "model name"),
          .processors = availableProcessors()};
}

std::string Setting::describe() const {
  const auto part = [](std::string_view before, const std::string& value) {
    return value.empty() ? "" : std::string(before) + value;
  };
  return fmt::format("Hunch {}{}{}, on {}{}{}.", hunch, part(", LLVM ", llvm), part(", JDK ", jdk),
                     countOf(processors, "processor"), part(" of ", processor), part(", with ", system));
}

} // namespace hunch::lab
