#include "jdk/boot/BootPath.h"

#include "bytecode/Descriptor.h"
#include "jdk/Guest.h"
#include "support/files/InputFile.h"

#include <dlfcn.h>
#include <sstream>

namespace hunch::jdk {

bool BootPath::append(const std::string& path, const std::string& jdkHome) {
  void* library = dlopen((jdkHome + "/lib/libzip.so").c_str(), RTLD_LAZY);
  if (!library) refuseLibrary(dlerror());
  auto* openJar = reinterpret_cast<void* (*)(const char*, char**)>(dlsym(library, "ZIP_Open"));
  findInJar_ = reinterpret_cast<decltype(findInJar_)>(dlsym(library, "ZIP_FindEntry"));
  readFromJar_ = reinterpret_cast<decltype(readFromJar_)>(dlsym(library, "ZIP_ReadEntry"));
  std::istringstream entries(path);
  const std::scoped_lock lock(mutex_);
  for (std::string entry; std::getline(entries, entry, ':');)
    if (char* failure = nullptr; !entry.empty()) entries_.push_back({entry, openJar(entry.c_str(), &failure)});
  return !entries_.empty() && entries_.back().jar;
}

std::optional<std::vector<uint8_t>> BootPath::read(const Entry& entry, const std::string& file) const {
  if (!entry.jar) {
    const Expected<std::string> bytes = readFile(entry.path + "/" + file);
    return bytes ? std::optional(std::vector<uint8_t>(bytes->begin(), bytes->end())) : std::nullopt;
  }
  int32_t size = 0;
  int32_t nameLength = 0;
  void* found = findInJar_(entry.jar, file.c_str(), &size, &nameLength);
  if (!found || size < 0) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  std::string name(nameLength, '\0');
  return readFromJar_(entry.jar, found, bytes.data(), name.data()) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<std::vector<uint8_t>> BootPath::readClass(std::string_view className) {
  std::unique_lock lock(mutex_);
  const std::vector<Entry> entries = entries_;
  lock.unlock();
  for (const Entry& entry : entries) {
    std::optional<std::vector<uint8_t>> bytes = read(entry, bytecode::toStandardUtf8(className) + ".class");
    if (!bytes) continue;
    lock.lock();
    locations_.emplace(bytecode::packageOf(className), entry.path);
    return bytes;
  }
  return std::nullopt;
}

std::string BootPath::locationOf(std::string_view package) {
  const std::scoped_lock lock(mutex_);
  const auto found = locations_.find(package);
  return found == locations_.end() ? "" : found->second;
}

} // namespace hunch::jdk
