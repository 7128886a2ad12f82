#include "fuzz/Trial.h"

#include "bytecode/Descriptor.h"
#include "lab/Files.h"
#include "lab/Text.h"

namespace hunch::fuzz {

std::optional<Fault> findFault(const lab::Outcome& reference, const lab::Outcome& actual) {
  constexpr size_t kErrorLines = 12;
  if (!actual.exitedWith(reference.code)) {
    std::string description = actual.describeEnd() + "\n" + lab::indent(actual.err, "  ", kErrorLines);
    return Fault{actual.end == lab::Outcome::End::TimedOut, std::string(lab::trim(description))};
  }
  const std::optional<std::string> difference = lab::describeFirstDifference(reference.out, actual.out);
  if (!difference) return std::nullopt;
  return Fault{false, "gave output that " + std::string(lab::trim(*difference))};
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

lab::Command hunchRun(const lab::Toolchain& toolchain, const Words& arguments) {
  return {(toolchain.vm.empty() ? Words{toolchain.hunch, "run"} : toolchain.vm) + arguments};
}

Expected<lab::Command> prepareHotSpotRun(const lab::Toolchain& toolchain, const bytecode::Assembly& program,
                                         const std::string& folder) {
  if (!toolchain.jdk) return toolchain.jdk.error();
  lab::removeFolder(folder);
  for (const auto& [name, bytes] : program.classes) {
    const Expected<void> written =
        lab::writeFile(folder + "/" + name + ".class", std::string(bytes.begin(), bytes.end()));
    if (!written) return written.error();
  }
  return lab::Command{{*toolchain.jdk + "/bin/java", "-Xint", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp",
                       folder + ":" + toolchain.speculationJar(), bytecode::externalName(program.mainClass)}};
}

ScratchFolder::~ScratchFolder() { lab::removeFolder(path_); }

} // namespace hunch::fuzz
