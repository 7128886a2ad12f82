#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hunch::bytecode {

using ByteSpan = std::span<const uint8_t>;

// Class files are big-endian.
constexpr uint16_t readU2(const uint8_t* at) { return static_cast<uint16_t>(at[0] << 8 | at[1]); }
constexpr uint32_t readU4(const uint8_t* at) { return uint32_t{readU2(at)} << 16 | readU2(at + 2); }
constexpr uint64_t readU8(const uint8_t* at) { return uint64_t{readU4(at)} << 32 | readU4(at + 4); }
constexpr int16_t readS2(const uint8_t* at) { return static_cast<int16_t>(readU2(at)); }
constexpr int32_t readS4(const uint8_t* at) { return static_cast<int32_t>(readU4(at)); }

inline void appendU1(std::vector<uint8_t>& out, uint64_t value) { out.push_back(static_cast<uint8_t>(value)); }
inline void appendU2(std::vector<uint8_t>& out, uint64_t value) {
  appendU1(out, value >> 8);
  appendU1(out, value);
}
inline void appendU2s(std::vector<uint8_t>& out, std::initializer_list<uint64_t> values) {
  for (const uint64_t value : values) appendU2(out, value);
}
inline void appendU4(std::vector<uint8_t>& out, uint64_t value) {
  appendU2(out, value >> 16);
  appendU2(out, value);
}
inline void appendBytes(std::vector<uint8_t>& out, ByteSpan bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

} // namespace hunch::bytecode
