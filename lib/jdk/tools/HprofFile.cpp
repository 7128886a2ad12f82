#include "jdk/tools/HprofFile.h"

#include "support/files/OutputFile.h"

#include <libdeflate.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>

namespace hunch::jdk {

HprofFile::HprofFile(int descriptor, int gzipLevel)
    : descriptor_(descriptor), compressor_(gzipLevel == 0 ? nullptr : libdeflate_alloc_compressor(gzipLevel)) {
  text("JAVA PROFILE 1.0.2").u1(0).u4(sizeof(void*));
  number(std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1), 8);
}

HprofFile::~HprofFile() {
  libdeflate_free_compressor(compressor_);
  close(descriptor_);
}

void HprofFile::startRecord(Record kind, size_t bytes) {
  closeSegment();
  u1(static_cast<uint8_t>(kind)).u4(0).u4(bytes);
}

void HprofFile::startEntry(uint8_t tag, size_t bytes) {
  if (segment_ != kNoSegment && buffer_.size() + bytes >= kBlockBytes) {
    closeSegment();
    flush();
  }
  if (bytes >= kBlockBytes) {
    startRecord(Record::Segment, 1 + bytes);
  } else if (segment_ == kNoSegment) {
    flush();
    startRecord(Record::Segment, 0);
    segment_ = buffer_.size();
  }
  u1(tag);
}

void HprofFile::closeSegment() {
  if (segment_ == kNoSegment) return;
  const uint32_t length = __builtin_bswap32(buffer_.size() - segment_);
  std::memcpy(&buffer_[segment_ - sizeof length], &length, sizeof length);
  segment_ = kNoSegment;
}

// A file of gzip may be several members in a row.
void HprofFile::flush() {
  if (compressor_ && !buffer_.empty()) {
    std::string packed(libdeflate_gzip_compress_bound(compressor_, buffer_.size()), '\0');
    packed.resize(libdeflate_gzip_compress(compressor_, buffer_.data(), buffer_.size(), packed.data(), packed.size()));
    buffer_ = std::move(packed);
  }
  if (failure_ == 0 && !writeFully(descriptor_, buffer_)) failure_ = errno;
  writtenBytes_ += buffer_.size();
  buffer_.clear();
}

int HprofFile::finish() {
  startRecord(Record::End, 0);
  flush();
  return failure_;
}

} // namespace hunch::jdk
