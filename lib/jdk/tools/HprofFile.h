#pragma once

#include <cstdint>
#include <string>
#include <string_view>

struct libdeflate_compressor;

namespace hunch::jdk {

/// Writes the records of HPROF 1.0.2, with identifiers of eight bytes. It holds about a megabyte at a time.
class HprofFile {
public:
  enum class Record : uint8_t { Text = 1, LoadedClass = 2, Frame = 4, Trace = 5, Segment = 0x1C, End = 0x2C };

  /// Takes over the descriptor. `gzipLevel` is 0 for none.
  HprofFile(int descriptor, int gzipLevel);
  HprofFile(const HprofFile&) = delete;
  HprofFile& operator=(const HprofFile&) = delete;
  ~HprofFile();

  /// Exactly `bytes` must follow.
  void startRecord(Record kind, size_t bytes);
  /// Likewise for an entry of the heap, which goes in a Segment. Its tag does not count.
  void startEntry(uint8_t tag, size_t bytes);

  /// Most significant byte first.
  HprofFile& number(uint64_t bits, size_t bytes) {
    const uint64_t swapped = __builtin_bswap64(bits << (64 - (8 * bytes)));
    return text({reinterpret_cast<const char*>(&swapped), bytes});
  }
  HprofFile& u1(uint64_t bits) { return number(bits, 1); }
  HprofFile& u2(uint64_t bits) { return number(bits, 2); }
  HprofFile& u4(uint64_t bits) { return number(bits, 4); }
  HprofFile& id(const void* address) { return number(reinterpret_cast<uintptr_t>(address), 8); }
  HprofFile& text(std::string_view bytes) {
    buffer_.append(bytes);
    if (buffer_.size() >= kBlockBytes && segment_ == kNoSegment) flush();
    return *this;
  }

  /// Writes what is left. Returns the errno of the first failure, or 0.
  int finish();
  uint64_t writtenBytes() const { return writtenBytes_; }

private:
  static constexpr size_t kBlockBytes = size_t{1} << 20;
  static constexpr size_t kNoSegment = SIZE_MAX;

  void closeSegment();
  void flush();

  const int descriptor_;
  libdeflate_compressor* const compressor_;
  std::string buffer_;
  /// Where the entries of a segment start in the buffer, while its length is still open.
  size_t segment_ = kNoSegment;
  uint64_t writtenBytes_ = 0;
  int failure_ = 0;
};

} // namespace hunch::jdk
