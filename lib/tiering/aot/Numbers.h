#pragma once

#include <cstdint>
#include <llvm/Support/Endian.h>
#include <llvm/Support/LEB128.h>
#include <string>
#include <string_view>

namespace hunch::tiering {

/// Writes the parts of a cache file: numbers in LEB128, hashes in eight bytes, and texts after their lengths.
struct NumberWriter {
  void put(uint64_t number) {
    uint8_t encoded[10];
    bytes.append(reinterpret_cast<const char*>(encoded), llvm::encodeULEB128(number, encoded));
  }
  void putHash(uint64_t hash) {
    bytes.resize(bytes.size() + sizeof(hash));
    llvm::support::endian::write64le(&bytes[bytes.size() - sizeof(hash)], hash);
  }
  void putText(std::string_view text) {
    put(text.size());
    bytes += text;
  }

  std::string bytes;
};

/// Past the end it gives zeros and empty texts.
class NumberReader {
public:
  explicit NumberReader(std::string_view bytes) : rest_(bytes) {}

  bool isAtEnd() const { return rest_.empty(); }
  uint64_t get() {
    const auto* start = reinterpret_cast<const uint8_t*>(rest_.data());
    unsigned length = 0;
    const uint64_t number = llvm::decodeULEB128(start, &length, start + rest_.size());
    take(length);
    return number;
  }
  /// The length of a list, each of whose items takes a byte or more.
  size_t getCount() {
    const size_t count = get();
    return std::min(count, rest_.size());
  }
  uint64_t getHash() {
    const std::string_view bytes = take(sizeof(uint64_t));
    return bytes.size() == sizeof(uint64_t) ? llvm::support::endian::read64le(bytes.begin()) : 0;
  }
  std::string_view getText() { return take(get()); }

private:
  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

} // namespace hunch::tiering
