#include "support/FileFlags.h"

#include "support/Flags.h"
#include "support/files/FileNames.h"

#include <fmt/core.h>

#include <filesystem>

namespace hunch {

namespace {

struct Output {
  std::string_view option;
  const std::string& path;
};

bool isAbsentOrEmpty(const std::string& path) {
  std::error_code error;
  return !std::filesystem::exists(path, error) || std::filesystem::file_size(path, error) == 0;
}

} // namespace

Expected<void> settleFileFlags(Flags& flags) {
  const bool sharesProfile = isSameFile(flags.LoadProfile, flags.SaveProfile);
  const bool sharesCache = isSameFile(flags.AOTCache, flags.AOTCacheOutput);
  std::vector<std::string> inputs = flags.Plugin;
  inputs.push_back(flags.CompileCommandFile);
  if (flags.FailGuardsAt.starts_with('@')) inputs.push_back(flags.FailGuardsAt.substr(1));
  if (!sharesProfile) inputs.push_back(flags.LoadProfile);
  if (!sharesCache) inputs.push_back(flags.AOTCache);

  std::vector<Output> outputs = {{"-XX:StatsFile", flags.StatsFile},     {"-XX:EventLog", flags.EventLog},
                                 {"-XX:SaveProfile", flags.SaveProfile}, {"-XX:AOTCacheOutput", flags.AOTCacheOutput},
                                 {"-XX:ErrorFile", flags.ErrorFile},     {"-Xloggc", flags.log.gcFile}};
  for (const LogOutput& log : flags.log.outputs)
    if (log.isFile() && log.target != flags.log.gcFile) outputs.push_back({"-Xlog", log.target});
  for (const Output& output : outputs) {
    if (Expected<void> checked = checkIsNoInput(output.path, output.option, inputs); !checked) return checked;
    for (const Output& other : std::span<const Output>(outputs.data(), &output))
      if (isSameFile(output.path, other.path))
        return Error{fmt::format("{} and {} name the same file, '{}'", other.option, output.option, output.path)};
  }
  if (sharesProfile && isAbsentOrEmpty(flags.LoadProfile)) flags.LoadProfile.clear();
  if (sharesCache && isAbsentOrEmpty(flags.AOTCache)) flags.AOTCache.clear();
  return {};
}

} // namespace hunch
