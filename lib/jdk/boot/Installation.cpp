#include "jdk/boot/Installation.h"

#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <sstream>
#include <unistd.h>
#include <vector>

namespace hunch::jdk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSystemJdk = "/usr/lib/jvm/java-17-openjdk-amd64";
constexpr std::string_view kAdvice = "install one (openjdk-17-jdk-headless on Debian), or point JAVA_HOME at it";

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

/// The folder two levels above where `file` really is, or an empty path.
fs::path homeAbove(const fs::path& file) {
  std::error_code error;
  return fs::canonical(file, error).parent_path().parent_path();
}

/// Sees through a folder that ensureJavaHome made.
fs::path realHome(const fs::path& home) { return home.empty() ? home : homeAbove(home / "lib/modules"); }

fs::path homeOfLauncher() {
  Dl_info info;
  const void* entry = dlsym(RTLD_DEFAULT, "JLI_Launch");
  return entry && dladdr(entry, &info) ? realHome(homeAbove(info.dli_fname)) : fs::path();
}

fs::path homeOnPath() {
  std::istringstream folders(environmentVariable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');)
    if (const fs::path java = fs::path(folder) / "java"; access(java.c_str(), X_OK) == 0)
      return realHome(homeAbove(java));
  return {};
}

bool isSupported(const fs::path& home) { return !home.empty() && findRelease(versionOfJdk(home)); }

Expected<std::string> requireSupported(const fs::path& home, const fs::path& named) {
  if (isSupported(home)) return home.string();
  const std::string version = versionOfJdk(named);
  if (version.empty() || isSupported(named)) return Error{fmt::format("{} is not a JDK: {}", named.string(), kAdvice)};
  return Error{fmt::format("{} is Java {}, and Hunch needs {}: {}", named.string(), version, listReleases(), kAdvice)};
}

/// By default jshell runs snippets in a second VM, which it drives as a debugger.
bool makeShellLocal(const fs::path& bin) {
  constexpr std::string_view kScript = R"sh(#!/bin/sh
launcher=$(dirname "$(readlink -f "$0")")/.jshell
for word; do
  case $word in --execution* | -execution*) exec "$launcher" "$@" ;; esac
done
exec "$launcher" --execution local "$@"
)sh";
  std::error_code error;
  if (!fs::exists(bin / "jshell", error)) return true;
  fs::rename(bin / "jshell", bin / ".jshell", error);
  if (error || !(std::ofstream(bin / "jshell") << kScript << std::flush)) return false;
  fs::permissions(bin / "jshell", fs::status(bin / ".jshell", error).permissions(), error);
  return !error;
}

/// Links to each entry of `from` that `to` does not have yet.
bool linkEntries(const fs::path& from, const fs::path& to) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(from, error)) {
    const fs::path link = to / entry.path().filename();
    if (!fs::exists(link, error)) fs::create_symlink(entry.path(), link, error);
    if (error) return false;
  }
  return !error;
}

bool populate(const fs::path& home, const fs::path& jdk, const fs::path& libjvm) {
  std::error_code error;
  for (const fs::path& folder : {home / "lib/server", home / "lib/client"}) {
    if (error || !fs::create_directories(folder, error)) return false;
    fs::create_symlink(libjvm, folder / "libjvm.so", error);
  }
  // A launcher finds its VM from where it really is, so these have to be copies.
  if (!error) fs::copy(jdk / "bin", home / "bin", error);
  if (!(std::ofstream(home / "lib/jvm.cfg") << "-server KNOWN\n-client KNOWN\n" << std::flush)) return false;
  return !error && makeShellLocal(home / "bin") && linkEntries(jdk / "lib", home / "lib") && linkEntries(jdk, home);
}

/// Several processes may race here, so the folder appears whole or not at all.
bool create(const fs::path& home, const fs::path& jdk, const fs::path& libjvm) {
  std::error_code error;
  const fs::path draft = fmt::format("{}.{}", home.string(), getpid());
  if (populate(draft, jdk, libjvm)) fs::rename(draft, home, error);
  fs::remove_all(draft, error);
  return fs::exists(home, error);
}

} // namespace

std::string versionOfJdk(const std::string& home) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  std::ifstream release(fs::path(home) / "release");
  for (std::string line; std::getline(release, line);)
    if (line.starts_with(kKey)) return line.substr(kKey.size(), line.rfind('"') - kKey.size());
  return {};
}

Expected<std::string> findJdk() {
  if (const fs::path home = homeOfLauncher(); !home.empty()) return requireSupported(home, home);
  if (const fs::path named = environmentVariable("JAVA_HOME"); !named.empty())
    return requireSupported(realHome(named), named);
  const fs::path onPath = homeOnPath();
  if (isSupported(onPath)) return onPath.string();
  if (isSupported(kSystemJdk)) return std::string(kSystemJdk);
  if (!onPath.empty()) return requireSupported(onPath, onPath);
  return Error{fmt::format("cannot find OpenJDK {}: {}", listReleases(), kAdvice)};
}

bool isLoadedAsClient() {
  Dl_info info;
  return dladdr(&kAdvice, &info) && fs::path(info.dli_fname).parent_path().filename() == "client";
}

Expected<std::string> ensureJavaHome(const std::string& jdk, const std::string& libjvm) {
  std::error_code error;
  const auto installed = fs::last_write_time(fs::path(jdk) / "lib/modules", error).time_since_epoch().count();
  constexpr int kLayout = 2; // Raise it when `populate` changes, or users keep their old folders.
  const size_t key = std::hash<std::string>()(fmt::format("{}\n{}\n{}\n{}", jdk, installed, libjvm, kLayout));

  std::vector<fs::path> parents = {fs::path(libjvm).parent_path()};
  if (const fs::path cache = environmentVariable("XDG_CACHE_HOME"); !cache.empty()) parents.push_back(cache / "hunch");
  if (const fs::path user = environmentVariable("HOME"); !user.empty()) parents.push_back(user / ".cache/hunch");
  for (const fs::path& parent : parents) {
    const fs::path home = parent / fmt::format("jdk-{:08x}", static_cast<uint32_t>(key));
    if (fs::exists(home, error) || create(home, jdk, libjvm)) return home.string();
  }
  return Error{fmt::format("cannot create a Java home in {} or in the user's cache", parents.front().string())};
}

} // namespace hunch::jdk
