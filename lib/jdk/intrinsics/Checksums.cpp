// The methods are private, and their callers have checked the ranges.

#include "jdk/intrinsics/Checksums.h"

#include "jdk/KnownFields.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "runtime/faults/AccessFaults.h"

#include <cstring>
#include <libdeflate.h>

// Only OpenSSL's older interface lets the caller keep a digest's state.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>
#include <openssl/sha.h>

namespace hunch::jdk {

namespace {

/// Each of OpenSSL's contexts starts with the words that the library keeps in `state`.
template <class Context, void (*Transform)(Context*, const unsigned char*), const ReferenceField& State, size_t Bytes>
void compress(Thread&, Object* digest, Array& data, int32_t offset) {
  auto* words = State.array(digest)->data<char>();
  Context context;
  std::memcpy(&context, words, Bytes);
  Transform(&context, data.data<unsigned char>() + offset);
  std::memcpy(words, &context, Bytes);
}

template <uint32_t (*Update)(uint32_t, const void*, size_t)>
int32_t sumArray(Thread&, int32_t sum, Array& data, int32_t offset, int32_t count) {
  return static_cast<int32_t>(Update(sum, data.data<char>() + offset, count));
}

/// After a fault in a mapped file it gives 0, and then the native method runs.
template <uint32_t (*Update)(uint32_t, const void*, size_t)>
int32_t trySumMemory(Thread& thread, int32_t sum, const char* address, int32_t offset, int32_t count) {
  uint32_t result = 0;
  return runtime::tryAccess(thread, [&] { result = Update(sum, address + offset, count); })
             ? static_cast<int32_t>(result)
             : 0;
}

int32_t crcOfByte(Thread&, uint32_t sum, int32_t value) {
  static constexpr auto kTable = [] {
    std::array<uint32_t, 256> table;
    for (uint32_t i = 0; i < table.size(); ++i) {
      table[i] = i;
      for (int bit = 0; bit < 8; ++bit) table[i] = (table[i] >> 1) ^ ((table[i] & 1) * kCrc32Polynomial);
    }
    return table;
  }();
  return static_cast<int32_t>(~(kTable[static_cast<uint8_t>(~sum ^ value)] ^ (~sum >> 8)));
}

int32_t adlerOfByte(Thread&, uint32_t sums, int32_t value) {
  constexpr uint32_t kModulus = 65521;
  const uint32_t low = ((sums & 0xFFFF) + static_cast<uint8_t>(value)) % kModulus;
  return static_cast<int32_t>(((((sums >> 16) + low) % kModulus) << 16) | low);
}

} // namespace

void addChecksumIntrinsics(codegen::Intrinsics& intrinsics) {
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  constexpr auto kReads = runtime::SlowPath::Effects::Reads;
  constexpr std::string_view kName = "implCompress0";
  addLeaf<compress<MD5_CTX, MD5_Transform, known::md5State, MD5_DIGEST_LENGTH>, kWrites>(
      intrinsics, "sun/security/provider/MD5", kName, "([BI)V");
  addLeaf<compress<SHA_CTX, SHA1_Transform, known::sha1State, SHA_DIGEST_LENGTH>, kWrites>(
      intrinsics, "sun/security/provider/SHA", kName, "([BI)V");
  addLeaf<compress<SHA256_CTX, SHA256_Transform, known::sha256State, SHA256_DIGEST_LENGTH>, kWrites>(
      intrinsics, "sun/security/provider/SHA2", kName, "([BI)V");
  addLeaf<compress<SHA512_CTX, SHA512_Transform, known::sha512State, SHA512_DIGEST_LENGTH>, kWrites>(
      intrinsics, "sun/security/provider/SHA5", kName, "([BI)V");
  addLeaf<sumArray<updateCrc32>, kReads>(intrinsics, "java/util/zip/CRC32", "updateBytes0", "(I[BII)I");
  addLeaf<sumArray<libdeflate_adler32>, kReads>(intrinsics, "java/util/zip/Adler32", "updateBytes", "(I[BII)I");
  constexpr auto kPure = runtime::SlowPath::Effects::Pure;
  addLeaf<crcOfByte, kPure>(intrinsics, "java/util/zip/CRC32", "update", "(II)I");
  addLeaf<adlerOfByte, kPure>(intrinsics, "java/util/zip/Adler32", "update", "(II)I");
  constexpr codegen::Intrinsic kAttempt = {codegen::Intrinsic::Kind::Attempt};
  addLeaf<trySumMemory<updateCrc32>, kWrites>(intrinsics, "java/util/zip/CRC32", "updateByteBuffer0", "(IJII)I",
                                              kAttempt);
  addLeaf<trySumMemory<libdeflate_adler32>, kWrites>(intrinsics, "java/util/zip/Adler32", "updateByteBuffer", "(IJII)I",
                                                     kAttempt);
  addCrc32cIntrinsic(intrinsics);
}

} // namespace hunch::jdk
