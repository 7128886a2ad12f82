#include "jdk/boot/ReadAhead.h"

#include "jdk/boot/BootImage.h"
#include "support/RunAside.h"

#include "support/Prefault.h"
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace hunch::jdk {

namespace {

/// Each step by which an arena grows holds up the other threads' page faults.
constexpr size_t kArenaBytes = size_t{16} << 20;

} // namespace

void ReadAhead::start(const BootImage& image, std::function<std::string()> readList) {
  isOn_ = true;
  reading_ = runAside([this, &image, readList = std::move(readList)] { readAll(image, readList()); });
}

void ReadAhead::stop() {
  if (isOn_.exchange(false)) reading_.wait();
}

void ReadAhead::readAll(const BootImage& image, std::string_view list) {
  growMallocArena(kArenaBytes);
  for (const llvm::StringRef line : llvm::split(list, '\n')) {
    if (!isOn_) break;
    if (const std::lock_guard lock(mutex_); files_.contains(line)) continue;
    const auto [module, name] = line.split('/');
    std::optional<std::vector<uint8_t>> bytes = image.readClass(module.str(), name);
    if (!bytes) continue;
    auto file = bytecode::readClassFile(std::move(*bytes), {.trusted = true});
    const std::lock_guard lock(mutex_);
    if (file) files_.try_emplace(line, std::move(*file));
  }
  const std::lock_guard lock(mutex_);
  hasReadAll_ = true;
}

std::optional<bytecode::ClassFile> ReadAhead::take(std::string_view module, std::string_view name) {
  if (!isOn_) return std::nullopt;
  const std::string line = fmt::format("{}/{}", module, name);
  const std::lock_guard lock(mutex_);
  // A program may ask for any number of classes that do not exist.
  if (hasReadAll_ && !files_.contains(line)) return std::nullopt;
  return std::exchange(files_[line], std::nullopt);
}

void ReadAhead::note(std::string_view module, std::string_view name) {
  const std::lock_guard lock(mutex_);
  fmt::format_to(std::back_inserter(list_), "{}/{}\n", module, name);
}

std::string ReadAhead::list() {
  const std::lock_guard lock(mutex_);
  return list_;
}

} // namespace hunch::jdk
