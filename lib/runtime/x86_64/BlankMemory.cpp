// Skipping a faulting instruction would leave its register as it was. After `movzx` that may be a value which the
// compiler has proved impossible, and uses as an index with no check. So a copy of the instruction runs in its place:
//
//     movzx eax, byte [rbx + rcx + 8]     =>     movzx eax, byte [rip + blank]
//                                                jmp   the instruction after the original

#include "runtime/Processor.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <string_view>

namespace hunch::runtime {
namespace {

/// The bytes of an instruction that has a memory operand, by their parts.
struct Encoding {
  size_t opcodeBytes;  ///< With its prefixes.
  size_t addressBytes; ///< From the ModRM byte to the end of the displacement.
  size_t immediateBytes;
};

enum class OpcodeMap : uint8_t { OneByte, After0F, After0F38, After0F3A };

bool isAmong(uint8_t byte, std::string_view bytes) { return bytes.find(static_cast<char>(byte)) != bytes.npos; }

size_t countImmediateBytes(OpcodeMap map, uint8_t opcode, uint8_t modRm, size_t operandBytes) {
  if (map == OpcodeMap::After0F3A) return 1;
  if (map == OpcodeMap::After0F) return isAmong(opcode, "\x70\x71\x72\x73\xA4\xAC\xBA\xC2\xC4\xC5\xC6") ? 1 : 0;
  if (map != OpcodeMap::OneByte) return 0;
  const bool isTest = ((modRm >> 3) & 7) <= 1; // Among the instructions that share F6 and F7.
  if (isAmong(opcode, "\x6B\x80\x83\xC0\xC1\xC6") || (opcode == 0xF6 && isTest)) return 1;
  return isAmong(opcode, "\x69\x81\xC7") || (opcode == 0xF7 && isTest) ? operandBytes : 0;
}

std::optional<Encoding> decode(const uint8_t* start) {
  const uint8_t* next = start;
  size_t operandBytes = 4; // An immediate has no more, even for a 64-bit operand.
  for (; isAmong(*next, "\x66\xF0\xF2\xF3\x2E\x3E"); ++next)
    if (*next == 0x66) operandBytes = 2;
  if ((*next & 0xF0) == 0x40) ++next; // REX

  OpcodeMap map = OpcodeMap::OneByte;
  if (*next == 0xC5) { // VEX, short
    map = OpcodeMap::After0F;
    next += 2;
  } else if (*next == 0xC4 || *next == 0x62) { // VEX, or EVEX. APX puts the one-byte opcodes in a map of the latter.
    constexpr uint8_t kApxMap = 4;
    const uint8_t number = next[1] & 7;
    map = number == kApxMap ? OpcodeMap::OneByte : static_cast<OpcodeMap>(number);
    if (number == kApxMap && (next[2] & 3) == 1) operandBytes = 2;
    next += *next == 0xC4 ? 3 : 4;
  } else if (*next == 0x0F) {
    map = next[1] == 0x38 ? OpcodeMap::After0F38 : next[1] == 0x3A ? OpcodeMap::After0F3A : OpcodeMap::After0F;
    next += map == OpcodeMap::After0F ? 1 : 2;
  } else if (*next >= 0xA0 && *next <= 0xA3) { // A move of the accumulator, with a 64-bit address and no ModRM.
    return std::nullopt;
  }

  const uint8_t opcode = *next++;
  const uint8_t modRm = *next;
  const unsigned mode = modRm >> 6;
  if (mode == 3) return std::nullopt;
  const bool hasIndexByte = (modRm & 7) == 4;
  const bool hasNoBase = mode == 0 && (next[hasIndexByte ? 1 : 0] & 7) == 5;
  const size_t displacementBytes = mode == 2 || hasNoBase ? 4 : mode;
  return Encoding{static_cast<size_t>(next - start), (hasIndexByte ? 2 : 1) + displacementBytes,
                  countImmediateBytes(map, opcode, modRm, operandBytes)};
}

/// A thread's page for the copy and its operand, mapped at its first fault.
class Workbench {
public:
  static constexpr size_t kBlankOffset = 2048;
  static constexpr size_t kLargestOperand = 64;

  Workbench() = default;
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench() {
    if (page()) munmap(page_, kBytes);
  }

  uint8_t* page() const { return page_ == MAP_FAILED ? nullptr : static_cast<uint8_t*>(page_); }

private:
  static constexpr size_t kBytes = 4096;
  void* page_ = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

template <class T>
uint8_t* append(uint8_t* next, T value) {
  std::memcpy(next, &value, sizeof value);
  return next + sizeof value;
}

} // namespace

bool resumeOnBlankMemory(void* signalContext) {
  // The fault is in generated code, so the thread holds no lock of the C library's that this could need.
  thread_local const Workbench workbench;
  const auto* original = reinterpret_cast<const uint8_t*>(registersOf(signalContext).pc);
  const std::optional<Encoding> encoding = decode(original);
  uint8_t* const copy = workbench.page();
  if (!encoding || !copy) return false;
  uint8_t* const blank = copy + Workbench::kBlankOffset;
  std::fill_n(blank, Workbench::kLargestOperand, 0);

  constexpr uint8_t kRegisterField = 0x38;
  constexpr uint8_t kFromNextInstruction = 0x05;
  constexpr uint8_t kJumpThroughNextWord[] = {0xFF, 0x25, 0, 0, 0, 0};
  const uint8_t* immediate = original + encoding->opcodeBytes + encoding->addressBytes;
  uint8_t* next = std::copy_n(original, encoding->opcodeBytes, copy);
  next = append<uint8_t>(next, (original[encoding->opcodeBytes] & kRegisterField) | kFromNextInstruction);
  next = append(next, static_cast<int32_t>(blank - (next + sizeof(int32_t) + encoding->immediateBytes)));
  next = std::copy_n(immediate, encoding->immediateBytes, next);
  next = std::ranges::copy(kJumpThroughNextWord, next).out;
  append(next, reinterpret_cast<uintptr_t>(immediate + encoding->immediateBytes));
  resumeAt(signalContext, reinterpret_cast<uintptr_t>(copy));
  return true;
}

} // namespace hunch::runtime
