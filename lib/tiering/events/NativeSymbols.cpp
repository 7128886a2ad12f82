#include "tiering/events/NativeSymbols.h"

#include "backend/x86_64/SymbolFile.h"
#include "support/Flags.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

namespace hunch::tiering {

namespace {

// The records of perf's jitdump format.
constexpr uint32_t kDumpMagic = 0x4A695444;
constexpr uint32_t kCodeLoad = 0;

/// The clock of `perf record -k mono`.
uint64_t timestamp() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

template <std::integral... Numbers>
std::string pack(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

std::string makeRecord(uint32_t kind, const std::string& body) {
  constexpr size_t kPrefixBytes = 16;
  return pack(kind, static_cast<uint32_t>(kPrefixBytes + body.size()), timestamp()) + body;
}

uint64_t addressOf(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

/// The constants of tier 4 may lie before its entry.
std::span<const uint8_t> instructionsOf(const runtime::CompiledCode& code) {
  return code.isBaseline() ? code.memory : code.memory.subspan(addressOf(code.entry) - addressOf(code.memory.data()));
}

} // namespace

Expected<void> NativeSymbols::open(const Flags& flags) {
  if (flags.RegisterCodeWithDebugger) debugger_.emplace();
  if (flags.DumpPerfMapAtExit)
    if (auto opened = map_.open("/tmp/perf-%p.map", "-XX:+DumpPerfMapAtExit"); !opened) return opened;
  return flags.JitDumpDirectory.empty() ? Expected<void>() : openDump(flags.JitDumpDirectory);
}

Expected<void> NativeSymbols::openDump(const std::string& folder) {
  const std::string path = fmt::format("{}/jit-{}.dump", folder, getpid());
  if (auto opened = dump_.open(path, "-XX:JitDumpDirectory"); !opened) return opened;
  constexpr uint32_t kVersion = 1;
  constexpr uint32_t kHeaderBytes = 40;
  dump_.write(pack(kDumpMagic, kVersion, kHeaderBytes, uint32_t{backend::kElfMachine}, uint32_t{0}, getpid(),
                   timestamp(), uint64_t{0}));
  // perf finds the file by this mapping.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool isMapped = mmap(nullptr, getpagesize(), PROT_READ | PROT_EXEC, MAP_PRIVATE, descriptor, 0) != MAP_FAILED;
  const Error failure{fmt::format("Cannot map '{}' for -XX:JitDumpDirectory: {}", path, std::strerror(errno))};
  close(descriptor);
  return isMapped ? Expected<void>() : failure;
}

void NativeSymbols::add(std::string_view name, std::span<const uint8_t> bytes) {
  const uint64_t start = addressOf(bytes.data());
  if (map_.isOpen()) map_.write(fmt::format("{:x} {:x} {}\n", start, bytes.size(), name));
  if (debugger_) debugger_->add(name, bytes);
  if (!dump_.isOpen()) return;
  std::string body = pack(getpid(), gettid(), start, start, uint64_t{bytes.size()}, ++dumped_);
  dump_.write(makeRecord(kCodeLoad, body.append(name).append(1, '\0').append(bytes.begin(), bytes.end())));
}

void NativeSymbols::add(const runtime::CompiledCode& code) {
  if (map_.isOpen() || dump_.isOpen() || debugger_) add(code.symbol(), instructionsOf(code));
}

void NativeSymbols::remove(const runtime::CompiledCode& code) {
  if (debugger_) debugger_->remove(instructionsOf(code).data());
}

} // namespace hunch::tiering
